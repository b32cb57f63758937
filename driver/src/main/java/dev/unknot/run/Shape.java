package dev.unknot.run;

import dev.unknot.ledger.Decline;
import dev.unknot.plan.Assumptions;
import dev.unknot.run.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the queries that differ only in their literals and values, and have the same
 * markers NULL.
 */
final class Shape {
  /** The hash of its texts. */
  final long template;

  /** That with all else that tells shapes apart. */
  final long key;

  /** Whether its texts have a SELECT within a SELECT. */
  final boolean nested;

  final Verdict verdict;

  /** The id of its fingerprint; null until an execution has needed more than the original. */
  volatile @Nullable String id;

  /** The recipe that the file of verdicts is known to hold for it. */
  volatile @Nullable String kept;

  /** Why it goes out as written, when it does; null until it is planned. */
  volatile @Nullable Decline decline;

  /** The form that answered last. */
  volatile @Nullable Sent sent;

  /** Whether its last result that was timed was lazy. */
  volatile boolean lazy;

  /** How many rows callers read of a lazy result, and a trial must therefore read too. */
  volatile long rowsWanted = Long.MAX_VALUE;

  Shape(long template, long key, boolean nested) {
    this.template = template;
    this.key = key;
    this.nested = nested;
    this.verdict = new Verdict(nested);
  }

  record Sent(String recipe, Assumptions assumptions) {}
}

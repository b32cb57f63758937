package dev.unknot.run;

import dev.unknot.ledger.Decline;
import dev.unknot.plan.Assumptions;
import dev.unknot.run.describe.Signature;
import dev.unknot.run.verdict.Verdict;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the queries that differ only in their literals and values, and have the same
 * markers NULL.
 */
final class Shape {
  private static final int LONGEST_SEEN = 4096;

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

  /** A slow run of the original from before the first planning, whose types forms must have. */
  volatile @Nullable Seen seen;

  Shape(long template, long key, boolean nested) {
    this.template = template;
    this.key = key;
    this.nested = nested;
    this.verdict = new Verdict(nested);
  }

  /** Notes the real types of a result, which can differ from those that are described. */
  void saw(Query query, ResultSet rows, long nanos) throws SQLException {
    if (seen == null
        && decline == null
        && nanos >= Verdict.QUICK
        && query.sql().length() <= LONGEST_SEEN) {
      seen = new Seen(query.sql(), Signature.of(rows.getMetaData()));
    }
  }

  record Seen(String sql, Signature types) {}

  record Sent(String recipe, Assumptions assumptions) {}
}

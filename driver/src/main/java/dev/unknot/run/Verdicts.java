package dev.unknot.run;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.run.verdict.Judge;
import dev.unknot.run.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The verdicts of all connections to one database with equal settings. */
final class Verdicts {
  /** A verdict takes under 2 KB. */
  private static final int MOST = 5_000;

  private static final BoundedCache<Long, Verdict> ALL = new BoundedCache<>(MOST, (key, it) -> 1);

  private final String owner;

  Verdicts(String owner) {
    this.owner = owner;
  }

  /** The verdict for a text, which keeps its earlier one unless the estimates have moved far. */
  Judge of(Routing.Shape shape, @Nullable Routing earlier) {
    Routing.Shape before = earlier == null ? null : earlier.shape();
    if (earlier != null
        && before != null
        && earlier.judge() instanceof Verdict kept
        && earlier.isFor(shape.session())
        && before.guess() == shape.guess()
        && before.estimate() < 2 * shape.estimate()
        && shape.estimate() < 2 * before.estimate()) {
      return kept;
    }
    long key = key(shape);
    Verdict verdict = ALL.get(key);
    if (verdict == null) {
      verdict = new Verdict(shape.guess() != 0, shape.estimate(), System::nanoTime);
      ALL.put(key, verdict);
    }
    return verdict;
  }

  /** A hash will do, since a collision could only cost time. */
  private long key(Routing.Shape shape) {
    // Estimates share a verdict within a power of four.
    long size = Long.numberOfLeadingZeros(shape.estimate() / 1_000_000) / 2;
    long key = shape.fingerprint();
    for (long part :
        new long[] {owner.hashCode(), shape.session().scope().hashCode(), shape.guess(), size}) {
      key = key * 0x9E3779B97F4A7C15L + part;
    }
    return key;
  }
}

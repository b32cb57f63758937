package dev.unknot.api;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What Unknot has done on all connections since it was loaded, at one moment. */
public interface Statistics {
  /** The figures now. */
  static Statistics current() {
    return Snapshot.take();
  }

  /** Executions of queries that a rule might apply to. Other statements are not counted. */
  long seen();

  /** Executions that a rewrite answered. */
  long rewritten();

  /** Executions that went out as written, by a short reason. */
  Map<String, Long> declined();

  /** Failures of planning or of a rewrite that the caller was spared. */
  long fallbacks();

  /** How often a rewrite was given up for the original, because it was measured to be slower. */
  long demotions();

  /** Comparisons of shadow mode in which a rewrite gave another answer than the original. */
  long mismatches();

  /**
   * The originals' measured times, less the time that the rewrites took. Nothing is estimated, so
   * the true saving can be larger.
   */
  Duration timeSaved();

  /** Up to twenty rewritten statements, those that saved the most time first. */
  List<Entry> top();

  /** All statements that differ only in their values. Texts have {@code ?} for each literal. */
  interface Entry {
    /** The short name by which it is banned or pinned. */
    String id();

    String statement();

    /** The rewrite that was sent last. */
    String rewrite();

    List<String> rules();

    /** Executions that a rewrite answered. */
    long executions();

    /** The mean time of those. */
    Duration time();

    /** The time of the original, or zero if it never ran. */
    Duration originalTime();

    /** Whether the original ever ran to its end. If not, it takes longer than its time. */
    boolean originalMeasured();

    Duration timeSaved();

    /** How many times as fast the rewrite is at least; zero if the original never ran. */
    default double gain() {
      return (double) originalTime().toNanos() / Math.max(1, time().toNanos());
    }
  }
}

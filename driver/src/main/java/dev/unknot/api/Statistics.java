package dev.unknot.api;

import dev.unknot.jdbc.monitor.Monitor;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What Unknot has done on all connections since it was loaded, at one moment. */
public interface Statistics {
  /** The figures now. */
  static Statistics current() {
    return Monitor.statistics();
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

  /** The originals' times, measured or else estimated, less the time that the rewrites took. */
  Duration timeSaved();

  /** Up to twenty rewritten statements, those that saved the most time first. */
  List<Entry> top();

  /** All statements that differ only in their values. Texts have {@code ?} for each literal. */
  interface Entry {
    String statement();

    /** The rewrite that was sent last. */
    String rewrite();

    List<String> rules();

    /** Executions that a rewrite answered. */
    long executions();

    /** The mean time of those. */
    Duration time();

    /** The time of the original. */
    Duration originalTime();

    /** Whether the original ever ran to its end. If not, its time is an estimate. */
    boolean originalMeasured();

    Duration timeSaved();

    /** How many times as fast the rewrite is. */
    default double gain() {
      return (double) originalTime().toNanos() / Math.max(1, time().toNanos());
    }
  }
}

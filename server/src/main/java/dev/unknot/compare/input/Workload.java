package dev.unknot.compare.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run was given.
 *
 * @param totals null unless a log or statistics were read
 */
public record Workload(
    List<Entry> entries, @Nullable Totals totals, List<Problems.Problem> unread) {
  /**
   * The whole traffic of the database, of which the entries are the heaviest queries.
   *
   * @param millis zero if the log has no times
   * @param queryMillis the part of that which queries took
   * @param shapes of queries
   * @param elsewhere executions in other databases, which count nowhere else
   */
  public record Totals(long calls, double millis, double queryMillis, int shapes, long elsewhere) {}

  public static Workload of(List<Entry> entries) {
    return new Workload(entries, null, List.of());
  }
}

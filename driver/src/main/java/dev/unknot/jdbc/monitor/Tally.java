package dev.unknot.jdbc.monitor;

import dev.unknot.api.Statistics;
import java.time.Duration;
import java.util.List;

/** The rewritten executions of one statement shape. */
public final class Tally {
  private final String statement;
  private String rewrite = "";
  private List<String> rules = List.of();
  private long executions;
  private long nanos;
  private long savedNanos;
  private long originalNanos;
  private boolean originalMeasured;

  /**
   * One execution.
   *
   * @param rewrite without literals
   * @param wastedNanos what planning and trials took beside it
   */
  public record Run(
      String rewrite,
      List<String> rules,
      long nanos,
      long wastedNanos,
      long originalNanos,
      boolean originalMeasured) {
    long savedNanos() {
      return originalNanos - nanos - wastedNanos;
    }
  }

  Tally(String statement) {
    this.statement = statement;
  }

  String statement() {
    return statement;
  }

  synchronized void add(Run run) {
    rewrite = run.rewrite;
    rules = run.rules;
    executions++;
    nanos += run.nanos;
    savedNanos += run.savedNanos();
    originalNanos = run.originalNanos;
    originalMeasured = run.originalMeasured;
  }

  synchronized long savedNanos() {
    return savedNanos;
  }

  synchronized Statistics.Entry entry() {
    return new Entry(
        statement,
        rewrite,
        List.copyOf(rules),
        executions,
        Duration.ofNanos(nanos / Math.max(1, executions)),
        Duration.ofNanos(originalNanos),
        originalMeasured,
        Duration.ofNanos(savedNanos));
  }

  private record Entry(
      String statement,
      String rewrite,
      List<String> rules,
      long executions,
      Duration time,
      Duration originalTime,
      boolean originalMeasured,
      Duration timeSaved)
      implements Statistics.Entry {}
}

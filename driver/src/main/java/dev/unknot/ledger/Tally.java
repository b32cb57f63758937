package dev.unknot.ledger;

import java.time.Duration;
import java.util.List;

/** The rewritten executions of one statement shape. */
public final class Tally {
  private final String id;
  private final String statement;
  private Run last = new Run("", List.of(), 0, 0, 0, false);
  private long executions;
  private long nanos;
  private long savedNanos;

  /**
   * One execution.
   *
   * @param rewrite without literals
   * @param wastedNanos what planning and trials took beside it
   * @param originalNanos what a clock showed for the original, never an estimate: its time, or how
   *     long it had run when it was stopped, or zero if it never ran
   * @param originalMeasured whether the original ran to its end
   */
  public record Run(
      String rewrite,
      List<String> rules,
      long nanos,
      long wastedNanos,
      long originalNanos,
      boolean originalMeasured) {
    long savedNanos() {
      if (originalNanos == 0) {
        return 0;
      }
      // An original that was stopped shows no loss, since it would have gone on.
      long gain = originalMeasured ? originalNanos - nanos : Math.max(0, originalNanos - nanos);
      return gain - wastedNanos;
    }
  }

  /** The tally at one moment. */
  public record Reading(
      String id, String statement, Run last, long executions, Duration time, Duration saved) {}

  Tally(String id, String statement) {
    this.id = id;
    this.statement = statement;
  }

  public String statement() {
    return statement;
  }

  synchronized void add(Run run) {
    last = run;
    executions++;
    nanos += run.nanos;
    savedNanos += run.savedNanos();
  }

  synchronized Reading read() {
    Duration mean = Duration.ofNanos(nanos / Math.max(1, executions));
    return new Reading(id, statement, last, executions, mean, Duration.ofNanos(savedNanos));
  }
}

package dev.unknot.run.verdict;

/**
 * One text to send. An execution takes moves until one gives the caller its rows.
 *
 * @param budget the nanoseconds after which it is stopped, or 0
 */
public record Move(Arm arm, long budget, Purpose purpose) {
  public static final Move ORIGINAL = new Move(Arm.ORIGINAL, 0, Purpose.ANSWER);

  /** Stopping a statement sooner would take longer than letting it finish. */
  private static final long LEAST_BUDGET = 3_000_000;

  /** Why a text is sent. */
  public enum Purpose {
    /** It is believed to be the best. */
    ANSWER,
    /** It may be better than the best so far. */
    TRIAL,
    /** It is the original, which may be quick for these values though it is slow for others. */
    SCREEN
  }

  public static Move unbounded(Arm arm) {
    return new Move(arm, 0, Purpose.ANSWER);
  }

  static Move bounded(Arm arm, long budget, Purpose purpose) {
    return new Move(arm, Math.max(budget, LEAST_BUDGET), purpose);
  }

  /** Whether it must be timed to its last row before the caller may have the first. */
  public boolean isTentative() {
    return purpose != Purpose.ANSWER;
  }
}

package dev.unknot.run.verdict;

/** What the judges agree on about times, all in nanoseconds. */
final class Times {
  static final long MILLISECOND = 1_000_000;
  static final long SECOND = 1000 * MILLISECOND;

  private Times() {}

  /**
   * For a form that has never run: generous, as the estimate of the original may be far too low.
   */
  static long firstBudget(long estimate, Occasion occasion) {
    long budget = 3 * estimate + 50 * MILLISECOND;
    // Where the original could finish within the caller's timeout, it must get the chance.
    return estimate < occasion.timeout() ? Math.min(budget, occasion.timeout() / 2) : budget;
  }

  /** The time within which the original displaces a form: it wins a tie. */
  static long toMatch(long form) {
    return form + form / 20;
  }

  /** Whether one time is far above another, by more than a busy machine explains. */
  static boolean dwarfs(long large, long small) {
    return large > 4 * small + 20 * MILLISECOND;
  }

  static String show(long nanos) {
    return nanos < 10 * MILLISECOND
        ? nanos / (MILLISECOND / 10) / 10.0 + " ms"
        : nanos / MILLISECOND + " ms";
  }
}

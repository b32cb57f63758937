package dev.unknot.run.verdict;

/** Times, all in nanoseconds. */
final class Times {
  static final long MILLISECOND = 1_000_000;

  private Times() {}

  /** Whether one time is far above another, by more than a busy machine explains. */
  static boolean dwarfs(long large, long small) {
    return large > 4 * small + 10 * MILLISECOND;
  }

  static String show(long nanos) {
    return nanos < 10 * MILLISECOND
        ? nanos / (MILLISECOND / 10) / 10.0 + " ms"
        : nanos / MILLISECOND + " ms";
  }
}

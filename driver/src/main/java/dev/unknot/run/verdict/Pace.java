package dev.unknot.run.verdict;

/** The time of a text: the median of its last three runs, or the lesser of two. */
final class Pace {
  private long last;
  private long second;
  private long third;
  private int runs;

  void add(long nanos) {
    third = second;
    second = last;
    last = nanos;
    runs = Math.min(runs + 1, 3);
  }

  void restart(long nanos) {
    runs = 0;
    add(nanos);
  }

  void forget() {
    runs = 0;
  }

  /** How many runs it rests on. */
  int runs() {
    return runs;
  }

  /** 0 before the first run. */
  long nanos() {
    long low = Math.min(last, second);
    return switch (runs) {
      case 0 -> 0;
      case 1 -> last;
      case 2 -> low;
      default -> Math.max(low, Math.min(Math.max(last, second), third));
    };
  }
}

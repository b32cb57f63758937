package dev.unknot.run.verdict;

import static dev.unknot.run.verdict.Times.MILLISECOND;

/** Whether the original is quick for some values and slow for others. */
final class Skew {
  /** One run as slow as this is no accident of a busy machine. */
  private static final long SURELY_SLOW = 500 * MILLISECOND;

  /** The original's time for the quick values; 0 unless both kinds have been seen. */
  private long quick;

  /** A slow run is remembered until the quick ones since have taken as long. */
  private long memory;

  private long slowValues;
  private long newValues;

  boolean isKnown() {
    return quick > 0;
  }

  boolean remembersSlowRun() {
    return memory > 0;
  }

  boolean isQuick(long nanos) {
    return isKnown() && !Times.dwarfs(nanos, quick);
  }

  /** The budget of the glance that the original gets at these values; 0 if it gets none. */
  long glance(long values, long leader, boolean formLeads) {
    if (values == slowValues) {
      return 0;
    } else if (isKnown()) {
      return quick < leader
          ? Math.min(4 * quick + Rival.LEAST_BUDGET, Math.max(leader, Rival.LEAST_BUDGET))
          : 0;
    }
    return formLeads && Long.bitCount(++newValues) == 1 && leader > 20 * MILLISECOND
        ? leader / 4
        : 0;
  }

  void sawSlow(long values, long nanos) {
    slowValues = values;
    memory = Math.max(memory, nanos);
  }

  /** Takes a slow run of an original that is mostly quick, and tells whether it is believed. */
  boolean sawOutlier(long values, long nanos, long usual) {
    boolean believed = memory > 0 || nanos >= SURELY_SLOW;
    quick = believed ? Math.max(1, usual) : quick;
    sawSlow(values, nanos);
    return believed;
  }

  /** Takes a quick run of an original that is known to be slow for other values. */
  void sawQuick(long nanos) {
    quick = Math.max(quick - quick / 4, Math.max(1, nanos));
    pass(nanos);
  }

  /** Lets the time of a quick run pass. */
  void pass(long nanos) {
    memory = Math.max(0, memory - Math.max(nanos, MILLISECOND));
    quick = memory > 0 ? quick : 0;
  }
}

package dev.unknot.it.overhead;

import java.lang.management.ManagementFactory;

/** Lasts until the compilers have little left to do, or ten times as long as the measurement. */
final class WarmUp {
  private static final long SLICE_MILLIS = 250;

  /** A compilation counts only once it ends, so one slice without any proves little. */
  private static final int IDLE_SLICES = 3;

  private final long end;
  private long sliceStart = System.nanoTime();
  private long compiled = compiledMillis();
  private int idleSlices;

  WarmUp(long measuredNanos) {
    end = System.nanoTime() + 10 * measuredNanos;
  }

  boolean goesOn() {
    long now = System.nanoTime();
    if (now - sliceStart < SLICE_MILLIS * 1_000_000) {
      return true;
    }
    long before = compiled;
    compiled = compiledMillis();
    sliceStart = now;
    idleSlices = compiled - before > SLICE_MILLIS / 10 ? 0 : idleSlices + 1;
    return idleSlices < IDLE_SLICES && now < end;
  }

  private static long compiledMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}

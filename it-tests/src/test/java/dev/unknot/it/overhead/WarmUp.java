package dev.unknot.it.overhead;

import java.lang.management.ManagementFactory;

/** Lasts until the compilers have little left to do, or five times as long as the measurement. */
final class WarmUp {
  private static final long SLICE_MILLIS = 400;

  private final long end;
  private long sliceStart = System.nanoTime();
  private long compiled = compiledMillis();

  WarmUp(long measuredNanos) {
    end = System.nanoTime() + 5 * measuredNanos;
  }

  boolean goesOn() {
    long now = System.nanoTime();
    if (now - sliceStart < SLICE_MILLIS * 1_000_000) {
      return true;
    }
    long before = compiled;
    compiled = compiledMillis();
    sliceStart = now;
    return compiled - before > SLICE_MILLIS / 10 && now < end;
  }

  private static long compiledMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}

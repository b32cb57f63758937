package dev.unknot.serve.postgres;

import java.io.Closeable;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Time limits for sockets. One with a timeout of its own would pay for that on every later read.
 */
final class Alarms {
  private static final ScheduledThreadPoolExecutor CLOCK =
      new ScheduledThreadPoolExecutor(1, task -> daemon("unknot-pg-alarms", task));

  static {
    CLOCK.setRemoveOnCancelPolicy(true);
  }

  private Alarms() {}

  /** Closes it after a time, unless the result is cancelled. */
  static Future<?> close(Closeable what, Duration after) {
    return CLOCK.schedule(
        () -> org.apache.commons.io.IOUtils.closeQuietly(what),
        after.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }
}

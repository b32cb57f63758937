package dev.unknot.serve.pool;

import java.util.concurrent.ThreadFactory;

/** Repeats a task until it is closed. A scheduled executor would stop at the first error. */
public final class Ticker implements AutoCloseable {
  private final Runnable task;
  private final long periodMillis;
  private volatile boolean closed;

  public Ticker(String name, long periodMillis, Runnable task) {
    this.task = task;
    this.periodMillis = periodMillis;
    daemons(name).newThread(this::repeat).start();
  }

  public static ThreadFactory daemons(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  private void repeat() {
    while (!closed) {
      try {
        Thread.sleep(periodMillis);
        task.run();
      } catch (InterruptedException interrupted) {
        return;
      } catch (RuntimeException | Error ignored) {
        // Most likely the heap is full, in which case logging would fail too.
      }
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}

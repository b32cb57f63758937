package dev.unknot.run.monitor;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Work that is done at most once, on a short-lived thread that holds nothing of its starter. */
public final class Chore {
  private static final long LONGEST_WAIT_MILLIS = 10_000;

  private final AtomicReference<@Nullable Thread> running = new AtomicReference<>();
  private volatile boolean started;

  public boolean isStarted() {
    return started;
  }

  /** Does nothing after the first call. */
  public synchronized void start(String name, Runnable work) {
    if (started) {
      return;
    }
    started = true;
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    running.set(thread);
    thread.start();
  }

  /** Waits for the work if it is under way. */
  public void await() {
    Thread thread = running.getAndSet(null);
    try {
      if (thread != null) {
        thread.join(LONGEST_WAIT_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

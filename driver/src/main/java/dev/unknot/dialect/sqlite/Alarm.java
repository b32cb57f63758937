package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Cancels a statement at a deadline, from a thread that ends with the statement. */
final class Alarm implements Runnable {
  private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(5);

  private final Cancel cancel;
  private final long deadline;
  private final CountDownLatch over = new CountDownLatch(1);
  private volatile boolean rang;

  /** Asks the database to stop what is running, and returns once it has the request. */
  @FunctionalInterface
  interface Cancel {
    void send() throws SQLException;
  }

  Alarm(Cancel cancel, long nanos) {
    this.cancel = cancel;
    this.deadline = System.nanoTime() + nanos;
  }

  /**
   * Runs the work, and waits for any cancel that is under way.
   *
   * @param isCancel tells what a cancel causes from other failures, such as a deadlock
   */
  <T> T watch(Engine.Work<T> work, Predicate<SQLException> isCancel) throws SQLException {
    Thread thread = new Thread(null, this, "unknot-budget", 0, false);
    thread.setDaemon(true);
    thread.start();
    try {
      return work.run();
    } catch (SQLException e) {
      throw rang && isCancel.test(e) ? new TimeLimiter.Overrun(e) : e;
    } finally {
      over.countDown();
      join(thread);
    }
  }

  @Override
  public void run() {
    long wait = deadline - System.nanoTime();
    long pause = FIRST_PAUSE;
    try {
      // Again and again, since a cancel is lost if the statement has not yet reached the database.
      while (!over.await(wait, TimeUnit.NANOSECONDS)) {
        rang = true;
        cancel();
        wait = pause;
        pause = Math.min(2 * pause, LONGEST_PAUSE);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void cancel() {
    try {
      cancel.send();
    } catch (SQLException | RuntimeException ignored) {
      // The statement then runs on, to a right answer.
    }
  }

  private static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException later) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}

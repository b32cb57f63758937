package dev.unknot.choose;

import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs work on a short-lived thread whose stack is enough for the deepest statement we accept. */
final class DeepStack {
  /** Address space only: pages are used as the stack grows. */
  private static final long BYTES = 256L << 20;

  /** Planning, which may read the catalogue. */
  interface Work<T> {
    T run() throws SQLException;
  }

  private DeepStack() {}

  static <T> T run(Work<T> work) throws SQLException {
    FutureTask<T> task = new FutureTask<>(work::run);
    Thread thread = new Thread(null, task, "unknot-planner", BYTES);
    thread.setDaemon(true);
    thread.start();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException later) {
          // The work uses the caller's connection, so the caller must not go on without it.
          interrupted = true;
        }
      }
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof SQLException cause) {
        throw cause;
      } else if (failure.getCause() instanceof Error cause) {
        throw cause;
      }
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

package dev.unknot.it.tpc;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.unknot.it.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs queries, and cancels those that take too long: SQLite's own timeout would not. */
record TimeLimit(int seconds) {
  Answer run(Connection connection, String sql) throws SQLException, TimeoutException {
    try (Statement statement = connection.createStatement()) {
      AtomicBoolean running = new AtomicBoolean(true);
      CompletableFuture.delayedExecutor(seconds, SECONDS).execute(() -> cancel(statement, running));
      try {
        return Answer.read(statement.executeQuery(sql));
      } catch (SQLException failure) {
        if (running.get()) {
          throw failure;
        }
        throw new TimeoutException("Still running after " + seconds + " s:\n" + sql);
      } finally {
        // Waits for a cancel under way, which could otherwise hit the next statement.
        synchronized (running) {
          running.set(false);
        }
      }
    }
  }

  private static void cancel(Statement statement, AtomicBoolean running) {
    synchronized (running) {
      try {
        if (running.getAndSet(false)) {
          statement.cancel();
        }
      } catch (SQLException failure) {
        System.err.println("Could not cancel a slow query: " + failure);
      }
    }
  }
}

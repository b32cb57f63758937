package dev.unknot.it.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.unknot.it.Jdbc;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Query;
import dev.unknot.it.writes.Effect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.regex.Pattern;

/**
 * One run of a query, from preparing it to its last row.
 *
 * @param answer null if the run was stopped at its cap, which is then its time
 */
record Timing(double millis, Answer answer) {
  private static final Pattern WRITE = Pattern.compile("\\b(INSERT INTO|UPDATE|DELETE) ");
  private static final int MOST_RUNS = 7;
  private static final double ENOUGH_MILLIS = 400;
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "benchmark-cap");
            thread.setDaemon(true);
            return thread;
          });

  boolean capped() {
    return answer == null;
  }

  boolean failed() {
    return answer != null && answer.failed();
  }

  /** Runs a slow query the least number of times, and a fast one a few more. */
  static List<Timing> repeated(
      Connection connection, Query query, double capMillis, int leastRuns) {
    List<Timing> runs = new ArrayList<>();
    double total = 0;
    Timing last;
    do {
      last = once(connection, query, capMillis);
      runs.add(last);
      total += last.millis;
    } while (runs.size() < (total < ENOUGH_MILLIS ? MOST_RUNS : leastRuns)
        && !last.capped()
        && !last.failed());
    return runs;
  }

  static Timing best(List<Timing> runs) {
    return runs.stream().min(Comparator.comparingDouble(Timing::millis)).orElseThrow();
  }

  /** A write runs in a transaction, whose rollback is not timed. Its answer is its count. */
  static Timing once(Connection connection, Query query, double capMillis) {
    if (!isWrite(query)) {
      return timed(connection, query, capMillis);
    }
    try {
      connection.setAutoCommit(false);
      Timing timing = timed(connection, query, capMillis);
      // SQLite has already rolled back a write that was cancelled.
      if (timing.capped() && connection.getMetaData().getURL().contains(":sqlite:")) {
        Jdbc.run(connection, "SAVEPOINT capped");
      }
      connection.rollback();
      connection.setAutoCommit(true);
      return timing;
    } catch (SQLException e) {
      throw new IllegalStateException("A write could not be rolled back", e);
    }
  }

  private static boolean isWrite(Query query) {
    return WRITE.matcher(query.sql()).find();
  }

  private static Timing timed(Connection connection, Query query, double capMillis) {
    Cap cap = new Cap();
    // Again and again, since a driver ignores a cancel that comes between two of its calls.
    Future<?> timer = TIMER.scheduleWithFixedDelay(cap, (long) capMillis, 200, MILLISECONDS);
    long start = System.nanoTime();
    Answer answer;
    try (Statement statement =
        query.prepared()
            ? connection.prepareStatement(query.sql())
            : connection.createStatement()) {
      cap.watch(statement);
      answer = run(statement, query);
    } catch (SQLException e) {
      answer = new Answer(List.of(), List.of(), e);
    }
    double millis = (System.nanoTime() - start) / 1e6;
    timer.cancel(false);
    return cap.end() ? new Timing(capMillis, null) : new Timing(millis, answer);
  }

  private static Answer run(Statement statement, Query query) throws SQLException {
    if (isWrite(query)) {
      return Effect.run(statement, query);
    } else if (!query.prepared()) {
      return Answer.readValues(statement.executeQuery(query.sql()));
    }
    PreparedStatement prepared = (PreparedStatement) statement;
    for (int i = 0; i < query.parameters().size(); i++) {
      query.parameters().get(i).bind(prepared, i + 1);
    }
    return Answer.readValues(prepared.executeQuery());
  }

  /** Cancels a statement, which stops it on every database; SQLite's own timeout would not. */
  private static final class Cap implements Runnable {
    private Statement statement;
    private boolean reached;
    private boolean ended;

    synchronized void watch(Statement running) {
      statement = running;
    }

    @Override
    public synchronized void run() {
      if (ended) {
        return;
      }
      reached = true;
      try {
        if (statement != null) {
          statement.cancel();
        }
      } catch (SQLException ignored) {
        // It has just been closed.
      }
    }

    /** Waits for a cancel under way, which could otherwise hit the next statement. */
    synchronized boolean end() {
      ended = true;
      return reached;
    }
  }
}

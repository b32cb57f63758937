package dev.unknot.compare;

import dev.unknot.check.answer.Value;
import dev.unknot.compare.input.Entry;
import dev.unknot.dialect.Product;
import dev.unknot.sql.WriteText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The runs of one side of a write. Each ends with a rollback. */
final class WriteRuns {
  private static final int POLL_MILLIS = 20;
  private static final int FETCH_SIZE = 2_000;

  /** MySQL's warning that some changes have outlived a rollback. */
  private static final int NOT_ROLLED_BACK = 1196;

  private final Connection swapped;
  private final String sql;
  private final Entry entry;
  private final WriteText text;
  private final Method method;
  private final BooleanSupplier stopped;
  private final List<Double> samples = new ArrayList<>();
  private volatile boolean timedOut;
  private boolean numbersRows;

  /**
   * What one run did.
   *
   * @param outcome its count or its error, in words
   * @param digest of the rows that it returned and of its table afterwards, generated ids aside
   */
  record Effect(String outcome, boolean failed, long digest) {}

  WriteRuns(
      Connection swapped,
      String prefix,
      Entry entry,
      WriteText text,
      Method method,
      BooleanSupplier stopped) {
    this.swapped = swapped;
    this.sql = prefix + entry.sql();
    this.entry = entry;
    this.text = text;
    this.method = method;
    this.stopped = stopped;
  }

  /** Sends a text with the entry's values. */
  static Statement send(Connection connection, String sql, Entry entry) throws SQLException {
    Statement statement = open(connection, sql, entry);
    try {
      execute(statement, sql, entry);
      return statement;
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }

  private static Statement open(Connection connection, String sql, Entry entry)
      throws SQLException {
    return entry.values() == null ? connection.createStatement() : connection.prepareStatement(sql);
  }

  private static boolean execute(Statement statement, String sql, Entry entry) throws SQLException {
    List<Value> values = entry.values();
    if (values == null) {
      return statement.execute(sql);
    }
    for (int at = 0; at < values.size(); at++) {
      values.get(at).bind((PreparedStatement) statement, at + 1);
    }
    return ((PreparedStatement) statement).execute();
  }

  /** Runs it, and reads its table. */
  Effect effect() throws SQLException {
    try (Statement reader = swapped.createStatement()) {
      Effect own = run();
      if (own.failed) {
        return own;
      }
      reader.setFetchSize(FETCH_SIZE);
      String all = "/* unknot:off */ SELECT * FROM " + text.name().spelling();
      return new Effect(own.outcome, false, own.digest * 31 + digest(reader.executeQuery(all)));
    } finally {
      rollBack();
    }
  }

  /** Runs it once more, unless it has used up its time. */
  void timeAgain() throws SQLException {
    double spent = samples.stream().mapToDouble(Double::doubleValue).sum();
    if (!timedOut
        && !stopped.getAsBoolean()
        && (samples.size() < 2 || spent < method.budget().toMillis())) {
      try {
        run();
      } finally {
        rollBack();
      }
    }
  }

  private Effect run() {
    long start = System.nanoTime();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try (Statement statement = open(swapped, sql, entry)) {
      Future<?> polls =
          timer.scheduleWithFixedDelay(
              () -> poll(statement, start), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
      long sent = System.nanoTime();
      Effect effect =
          execute(statement, sql, entry)
              ? new Effect("it returned rows", false, digest(statement.getResultSet()))
              : new Effect("rows changed: " + statement.getUpdateCount(), false, 0);
      samples.add((System.nanoTime() - sent) / 1e6);
      polls.cancel(false);
      return effect;
    } catch (SQLException e) {
      return new Effect("it failed with SQLState " + e.getSQLState(), true, 0);
    } finally {
      timer.shutdownNow();
    }
  }

  /** SQLite's driver would not cancel it at a timeout by itself. */
  private void poll(Statement statement, long start) {
    if (stopped.getAsBoolean() || System.nanoTime() - start > method.timeout().toNanos()) {
      timedOut = true;
      try {
        statement.cancel();
      } catch (SQLException ignored) {
        // The next poll tries again.
      }
    }
  }

  /** Rows are summed, so that their order is of no account. */
  private long digest(ResultSet rows) throws SQLException {
    try (rows) {
      ResultSetMetaData shape = rows.getMetaData();
      List<Integer> compared = new ArrayList<>();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        if (!text.changesRows() && shape.isAutoIncrement(column)) {
          numbersRows = true;
        } else {
          compared.add(column);
        }
      }
      long sum = 0;
      while (rows.next()) {
        long hash = 1;
        for (int column : compared) {
          hash =
              Long.rotateLeft(hash + Objects.hashCode(rows.getString(column)), 29)
                  * 0x9E3779B97F4A7C15L;
        }
        sum += hash;
      }
      return sum;
    }
  }

  private void rollBack() throws SQLException {
    try (Statement statement = swapped.createStatement()) {
      Product product = Product.of(swapped);
      if (timedOut && product == Product.SQLITE) {
        // A cancel has ended the transaction, and the driver's rollback needs one.
        statement.execute("SAVEPOINT unknot_compare");
      } else if (product == Product.MYSQL || product == Product.MARIADB) {
        // Only a statement has warnings. A trigger that we may not see can cause this one.
        statement.execute("ROLLBACK");
        SQLWarning warning = statement.getWarnings();
        if (warning != null && warning.getErrorCode() == NOT_ROLLED_BACK) {
          throw new SQLException("it could not be rolled back: " + warning.getMessage());
        }
      }
      swapped.rollback();
    }
  }

  boolean timedOut() {
    return timedOut;
  }

  /** Whether its table draws ids from a counter, which no rollback sets back. */
  boolean numbersRows() {
    return numbersRows;
  }

  /** Null if it was not timed. The first run, which plans, counts only if it is the only one. */
  @Nullable Times times() {
    if (timedOut && samples.isEmpty()) {
      double limit = method.timeout().toMillis();
      return new Times(limit, List.of(limit), true);
    }
    return samples.isEmpty() || method.runs() == 0
        ? null
        : new Times(
            samples.get(0),
            List.copyOf(samples.subList(samples.size() > 1 ? 1 : 0, samples.size())),
            false);
  }
}

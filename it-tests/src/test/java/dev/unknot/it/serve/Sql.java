package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaClientRuntimeException;

/** Short forms for the server's tests. */
final class Sql {
  /** Something that may fail. */
  interface Action {
    void run() throws Exception;
  }

  private Sql() {}

  static void run(Connection connection, String... texts) throws SQLException {
    for (String sql : texts) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
  }

  static String one(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet row = statement.executeQuery(sql);
      assertThat(row.next()).isTrue();
      return row.getString(1);
    }
  }

  /**
   * Reads the rest of a result whose first column counts up from this number, and gives the last.
   */
  static long readInOrder(ResultSet rows, long from) throws SQLException {
    long next = from;
    for (; rows.next(); next++) {
      if (rows.getLong(1) != next) {
        throw new AssertionError("Expected row " + next + ", but got " + rows.getLong(1));
      }
    }
    return next - 1;
  }

  /** Creates {@code numbers(n)} with 1 to 1000. */
  static Scratch withNumbers(Database database) throws SQLException {
    Scratch scratch = database.scratch();
    String values =
        IntStream.rangeClosed(1, 1000)
            .mapToObj(n -> "(" + n + ")")
            .collect(Collectors.joining(","));
    scratch.execute(
        "CREATE TABLE numbers (n INT PRIMARY KEY)", "INSERT INTO numbers VALUES " + values);
    return scratch;
  }

  static Scratch postgres() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    return withNumbers(Database.POSTGRES);
  }

  /** The SQLState that the action fails with. The stock client throws some errors unchecked. */
  static String state(Action action) {
    Throwable thrown = catchThrowable(action::run);
    assertThat(thrown).as("the failure").isNotNull();
    return stateOf(thrown);
  }

  static String stateOf(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof AvaticaClientRuntimeException remote) {
        return remote.getSqlState();
      } else if (cause instanceof SQLException error && error.getSQLState() != null) {
        return error.getSQLState();
      }
    }
    return thrown.toString();
  }

  static void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (!condition.call()) {
      assertThat(System.nanoTime() - deadline).as("time past the deadline").isNegative();
      Thread.sleep(25);
    }
  }
}

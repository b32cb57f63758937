package dev.unknot.serve.pool;

import dev.unknot.serve.config.DatabaseConfig;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, whose driver streams only inside a transaction. */
final class PostgresBackend extends Backend {
  private static final String UNTYPED_MARKER = "42P18";
  private static final Pattern MARKER = Pattern.compile("\\$(\\d+)");

  /** The driver may come from the user's jar, so its class cannot be named here. */
  private Class<?> driverClass = Connection.class;

  PostgresBackend(DatabaseConfig config) {
    super(config);
  }

  @Override
  Properties properties() {
    Properties properties = super.properties();
    // Rows far wider than expected then fail their own statement, and leave the heap to the rest.
    properties.setProperty("maxResultBuffer", "33percent");
    return properties;
  }

  @Override
  Set<String> readersSettings() {
    return Set.of(
        "timezone",
        "search_path",
        "schema",
        "statement_timeout",
        "lock_timeout",
        "application_name",
        "extra_float_digits");
  }

  @Override
  void start() throws SQLException {
    String url = config.url().replaceAll("(?i)(?<=[?&])unknot\\.[^&]*&?", "");
    try (Connection raw = DriverManager.getConnection(url, properties())) {
      driverClass = raw.getClass();
    }
  }

  @Override
  void allowWrites(Connection connection) throws SQLException {
    super.allowWrites(connection);
    execute(connection, "RESET default_transaction_read_only");
  }

  /** Resets the session in the same round trip, which leaves the driver nothing to send. */
  @Override
  void rollBack(Connection connection) throws SQLException {
    // A stored function can take such a lock, and it outlasts the rollback. So do prepared
    // statements, whose texts the next client could read in pg_prepared_statements.
    execute(
        (Connection) connection.unwrap(driverClass),
        "ROLLBACK; SELECT pg_catalog.pg_advisory_unlock_all(); DEALLOCATE ALL");
    connection.rollback();
  }

  @Override
  boolean needsTransactionToStream(Connection connection) throws SQLException {
    // The client may have sent BEGIN itself.
    return transactionState(connection).equals("IDLE");
  }

  @Override
  void cancel(Connection connection, @Nullable Statement statement) throws SQLException {
    // A statement's own cancel does nothing while further rows are fetched. It comes first so
    // that Unknot knows not to fall back.
    super.cancel(connection, statement);
    call(connection, "cancelQuery");
  }

  /** A marker that the text gives no type, as in {@code ? IS NULL}, is taken for text. */
  @Override
  ParameterMetaData describeMarkers(Connection connection, PreparedStatement statement)
      throws SQLException {
    Set<Integer> typed = new HashSet<>();
    while (true) {
      try {
        return describeWithoutHarm(connection, statement);
      } catch (SQLException failure) {
        Matcher marker = MARKER.matcher(String.valueOf(failure.getMessage()));
        if (!UNTYPED_MARKER.equals(failure.getSQLState())
            || !marker.find()
            || !typed.add(Integer.valueOf(marker.group(1)))) {
          throw failure;
        }
        statement.setNull(Integer.parseInt(marker.group(1)), Types.VARCHAR);
      }
    }
  }

  /** A failure would abort an open transaction. */
  private ParameterMetaData describeWithoutHarm(Connection connection, PreparedStatement statement)
      throws SQLException {
    if (!transactionState(connection).equals("OPEN")) {
      return statement.getParameterMetaData();
    }
    execute(connection, "SAVEPOINT unknot_serve");
    try {
      return statement.getParameterMetaData();
    } finally {
      execute(connection, "ROLLBACK TO unknot_serve; RELEASE unknot_serve");
    }
  }

  private String transactionState(Connection connection) throws SQLException {
    return String.valueOf(call(connection, "getTransactionState"));
  }

  private @Nullable Object call(Connection connection, String method) throws SQLException {
    try {
      return driverClass.getMethod(method).invoke(connection.unwrap(driverClass));
    } catch (ReflectiveOperationException failure) {
      throw new SQLException("The PostgreSQL driver failed in " + method + ".", "HY000", failure);
    }
  }
}

package dev.unknot.serve.pool;

import dev.unknot.dialect.Product;
import dev.unknot.guard.SessionSetting;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.Limits;
import dev.unknot.serve.wire.DriverStyle;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the server must know of a kind of database. This class serves those that it does not know.
 */
class Backend {
  final DatabaseConfig config;

  Backend(DatabaseConfig config) {
    this.config = config;
  }

  static Backend of(DatabaseConfig config, Limits limits) {
    return switch (Product.ofUrl(config.url())) {
      case POSTGRES -> new PostgresBackend(config);
      case MYSQL, MARIADB -> new MySqlBackend(config, limits);
      case H2 -> new H2Backend(config);
      case SQLITE -> new SqliteBackend(config);
      case SPARK -> new SparkBackend(config, limits);
      case OTHER -> new Backend(config);
    };
  }

  static Connection throughUnknot(String url, Properties properties) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:unknot:" + url.substring("jdbc:".length()), properties);
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static List<String> column(Connection connection, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  /** All that a connection is opened with. Nothing of a client's is ever added. */
  Properties properties() {
    Properties properties = new Properties();
    if (config.user() != null) {
      properties.setProperty("user", config.user());
    }
    if (config.password() != null) {
      properties.setProperty("password", config.password());
    }
    return properties;
  }

  /** Called once, before any connection is opened. */
  void start() throws SQLException {}

  /** Called once, after the pool has closed. */
  void stop() throws SQLException {}

  Connection open() throws SQLException {
    return throughUnknot(config.url(), properties());
  }

  /** Undoes the read-only guard's hold on a connection. */
  void allowWrites(Connection connection) throws SQLException {
    connection.setReadOnly(false);
  }

  /** Refuses what not even a client that may write is allowed. */
  void screen(String sql) throws SQLException {}

  /** Whether a query that the guard accepts could still leave something in the session. */
  boolean mayLeaveState(Connection connection, String sql) throws SQLException {
    return false;
  }

  /** The names of the settings that a reader may change for itself. */
  Set<String> readersSettings() {
    return Set.of();
  }

  /** The statement that gives a setting its present value again; null if the rollback does. */
  @Nullable String undoing(Connection connection, SessionSetting setting) throws SQLException {
    return null;
  }

  /**
   * Ends a lease's transaction, and clears what that leaves. A reader always has one, if it {@link
   * #readsInTransaction}.
   */
  void rollBack(Connection connection) throws SQLException {
    connection.rollback();
  }

  /** Whether readers need a transaction even for one statement: to stream, or to be undone. */
  boolean readsInTransaction() {
    return true;
  }

  /** Whether this connection, in autocommit, must open a transaction for a result to stream. */
  boolean needsTransactionToStream(Connection connection) throws SQLException {
    return false;
  }

  /** Has the statement's rows come bit by bit. */
  void stream(Connection connection, Statement statement, String sql, int firstRows)
      throws SQLException {
    statement.setFetchSize(firstRows);
  }

  void fetchNext(ResultSet rows, int count) throws SQLException {
    rows.setFetchSize(count);
  }

  /** Whether closing a result first reads the rest of it. */
  boolean drainsOnClose() {
    return false;
  }

  DriverStyle style() {
    return DriverStyle.STANDARD;
  }

  PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    return connection.prepareStatement(sql);
  }

  /** Stops what the connection is doing. Called from another thread. */
  void cancel(Connection connection, @Nullable Statement statement) throws SQLException {
    if (statement != null) {
      statement.cancel();
    }
  }

  ParameterMetaData describeMarkers(Connection connection, PreparedStatement statement)
      throws SQLException {
    return statement.getParameterMetaData();
  }

  @Nullable ResultSetMetaData describeColumns(PreparedStatement statement) throws SQLException {
    return statement.getMetaData();
  }
}

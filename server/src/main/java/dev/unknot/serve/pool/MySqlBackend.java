package dev.unknot.serve.pool;

import dev.unknot.check.readonly.Inspection;
import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Word;
import dev.unknot.guard.SessionSetting;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.Limits;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, through either driver. */
final class MySqlBackend extends Backend {
  private static final String STORED_FUNCTIONS =
      "SELECT UPPER(ROUTINE_NAME) FROM information_schema.ROUTINES WHERE ROUTINE_TYPE = 'FUNCTION'"
          + " AND ROUTINE_SCHEMA <> 'sys'";

  private final long pauseSeconds;
  private volatile boolean connectorJ;

  MySqlBackend(DatabaseConfig config, Limits limits) {
    super(config);
    pauseSeconds = limits.idleHold().toSeconds() + 60;
  }

  @Override
  Properties properties() {
    Properties properties = super.properties();
    // LOAD DATA LOCAL would read this machine's files. MariaDB's driver allows it by default.
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("allowLoadLocalInfile", "false");
    return properties;
  }

  @Override
  Connection open() throws SQLException {
    Connection connection = super.open();
    try {
      connectorJ = connection.getMetaData().getDriverName().startsWith("MySQL");
      // The database gives up on a streaming result that is not read for this long.
      execute(connection, "SET SESSION net_write_timeout = " + pauseSeconds);
      return connection;
    } catch (SQLException failure) {
      connection.close();
      throw failure;
    }
  }

  @Override
  void allowWrites(Connection connection) throws SQLException {
    super.allowWrites(connection);
    execute(connection, "SET SESSION TRANSACTION READ WRITE");
  }

  /** A stored function can set variables and take locks, which no rollback clears. */
  @Override
  boolean mayLeaveState(Connection connection, String sql) throws SQLException {
    Set<String> functions = new HashSet<>(column(connection, STORED_FUNCTIONS));
    if (functions.isEmpty()) {
      return false;
    }
    Lexicon syntax = Lexicon.of(connection);
    List<List<Word>> texts = new ArrayList<>(Inspection.of(connection, syntax, sql).views());
    texts.add(syntax.words(sql));
    return texts.stream().flatMap(List::stream).anyMatch(word -> functions.contains(word.key()));
  }

  @Override
  Set<String> readersSettings() {
    return Set.of("use", "time_zone", "max_execution_time", "max_statement_time");
  }

  @Override
  String undoing(Connection connection, SessionSetting setting) throws SQLException {
    if (setting.isScope()) {
      return "USE `" + String.valueOf(connection.getCatalog()).replace("`", "``") + "`";
    }
    String value = column(connection, "SELECT @@SESSION." + setting.name()).get(0);
    return "SET "
        + setting.name()
        + " = "
        + (setting.name().equals("time_zone") ? "'" + value + "'" : value);
  }

  @Override
  boolean readsInTransaction() {
    return false;
  }

  @Override
  void stream(Connection connection, Statement statement, String sql, int firstRows)
      throws SQLException {
    statement.setFetchSize(connectorJ ? Integer.MIN_VALUE : firstRows);
  }

  @Override
  void fetchNext(ResultSet rows, int count) {
    // Rows arrive without being asked for, and MariaDB's driver would now buffer them all.
  }

  @Override
  boolean drainsOnClose() {
    return true;
  }

  @Override
  @Nullable ResultSetMetaData describeColumns(PreparedStatement statement) throws SQLException {
    // Connector/J would run the query to find out.
    return connectorJ ? null : statement.getMetaData();
  }
}

package dev.unknot.serve.pool;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.Limits;
import dev.unknot.serve.wire.DriverStyle;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Spark's Thrift server, through Hive's driver. */
final class SparkBackend extends Backend {
  private final long timeoutSeconds;

  SparkBackend(DatabaseConfig config, Limits limits) {
    super(config);
    timeoutSeconds = limits.queryTime().toSeconds() + 1;
  }

  @Override
  Connection open() throws SQLException {
    Connection connection = super.open();
    try {
      // The driver holds a cancel back for up to five seconds, and cannot abort.
      execute(connection, "SET spark.sql.thriftServer.queryTimeout = " + timeoutSeconds);
      return connection;
    } catch (SQLException failure) {
      connection.close();
      throw failure;
    }
  }

  /** A value that the driver pastes anywhere but at a marker could become SQL. */
  @Override
  PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    List<Integer> markers =
        Lexicon.usual(Product.SPARK).words(sql).stream()
            .filter(word -> word.is("?"))
            .map(Word::start)
            .toList();
    if (!markers.equals(driversMarkers(sql))) {
      throw new SQLException(
          "Hive's driver would misplace the values: a comment, a quoted name or a text in double"
              + " quotes holds a question mark or an apostrophe.",
          "0A000");
    } else if (markers.stream().anyMatch(at -> sql.startsWith("-", at - 1))) {
      throw new SQLException(
          "Put a blank between - and ?, or a negative value would start a comment.", "0A000");
    }
    return super.prepare(connection, sql);
  }

  /** The driver knows only single quotes and backslashes. */
  private static List<Integer> driversMarkers(String sql) {
    List<Integer> markers = new ArrayList<>();
    boolean quoted = false;
    boolean escaped = false;
    for (int at = 0; at < sql.length(); at++) {
      char c = sql.charAt(at);
      if (!escaped && c == '\'') {
        quoted = !quoted;
      } else if (!escaped && !quoted && c == '?') {
        markers.add(at);
      }
      escaped = !escaped && c == '\\';
    }
    return markers;
  }

  @Override
  boolean readsInTransaction() {
    return false;
  }

  @Override
  DriverStyle style() {
    return DriverStyle.HIVE;
  }
}

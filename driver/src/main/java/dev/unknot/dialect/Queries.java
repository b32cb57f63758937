package dev.unknot.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs Unknot's own queries, on statements of their own so that the caller sees no warning. */
public final class Queries {
  private final Connection raw;
  private final Map<String, PreparedStatement> kept = new ConcurrentHashMap<>();

  public Queries(Connection raw) {
    this.raw = raw;
  }

  /** Sends a text exactly as it is. */
  public List<Row> plain(String sql) throws SQLException {
    try (Statement statement = raw.createStatement()) {
      statement.setEscapeProcessing(false);
      return Row.allOf(statement.executeQuery(sql));
    }
  }

  /** Sends a text that gives several results. */
  public List<List<Row>> several(String sql) throws SQLException {
    try (Statement statement = raw.createStatement()) {
      statement.setEscapeProcessing(false);
      List<List<Row>> results = new ArrayList<>();
      for (boolean more = statement.execute(sql); more; more = statement.getMoreResults()) {
        results.add(Row.allOf(statement.getResultSet()));
      }
      return results;
    }
  }

  public List<Row> prepared(String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = raw.prepareStatement(sql)) {
      bind(statement, parameters);
      return Row.allOf(statement.executeQuery());
    }
  }

  /**
   * Like {@link #prepared}, but keeps the statement until the connection closes. For a fixed set of
   * texts on embedded databases, where compiling costs more than running.
   */
  public List<Row> repeated(String sql, String... parameters) throws SQLException {
    // Taken out while in use, since threads may share a connection.
    PreparedStatement statement = kept.remove(sql);
    if (statement == null || statement.isClosed()) {
      statement = raw.prepareStatement(sql);
    }
    boolean keep = false;
    try {
      bind(statement, parameters);
      List<Row> rows = Row.allOf(statement.executeQuery());
      keep = kept.putIfAbsent(sql, statement) == null;
      return rows;
    } finally {
      if (!keep) {
        statement.close();
      }
    }
  }

  /** Closes what {@link #repeated} has kept. */
  public void closeKept() {
    for (String sql : kept.keySet()) {
      PreparedStatement statement = kept.remove(sql);
      try {
        if (statement != null) {
          statement.close();
        }
      } catch (SQLException e) {
        // The connection is broken, and closing it is all that matters now.
      }
    }
  }

  public static void bind(PreparedStatement statement, String... parameters) throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setString(i + 1, parameters[i]);
    }
  }

  /** An identifier between the given quotes. */
  public static String quote(String name, char quote) {
    String mark = String.valueOf(quote);
    return mark + name.replace(mark, mark + mark) + mark;
  }
}

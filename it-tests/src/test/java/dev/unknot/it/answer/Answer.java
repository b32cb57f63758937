package dev.unknot.it.answer;

import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * All that a caller sees of a statement: columns and rows, or a failure.
 *
 * @param rows the values from {@code getObject}
 * @param texts the same from {@code getString}; empty if they were not read
 * @param failure null if the statement succeeded
 * @param later the answers to the query's further values
 */
public record Answer(
    List<Column> columns,
    List<List<Object>> rows,
    List<List<String>> texts,
    SQLException failure,
    List<Answer> later) {
  /** The answer of one execution, without its texts. */
  public Answer(List<Column> columns, List<List<Object>> rows, SQLException failure) {
    this(columns, rows, List.of(), failure, List.of());
  }

  /** What ResultSetMetaData says of a column. */
  public record Column(String label, int jdbcType, String typeName, Details details) {}

  /** The part of a column's description that only the proxy, and no SQL, can keep. */
  public record Details(String name, String table, int precision, int scale, int nullable) {}

  /** A value whose own class has no useful {@code equals}. */
  private record Opaque(String kind, Object content) {
    @Override
    public String toString() {
      return kind + " " + content;
    }
  }

  /** Runs a query to its end. An SQLException becomes the answer's failure. */
  public static Answer of(Connection connection, Query query) {
    try {
      if (!query.prepared()) {
        try (Statement statement = connection.createStatement()) {
          statement.setMaxRows(query.maxRows());
          return read(statement.executeQuery(query.sql()));
        }
      }
      try (PreparedStatement statement = connection.prepareStatement(query.sql())) {
        statement.setMaxRows(query.maxRows());
        Answer first = execute(statement, query.parameters());
        return first.followedBy(
            query.later().stream().map(values -> execute(statement, values)).toList());
      }
    } catch (SQLException e) {
      return failing(e);
    }
  }

  public static Answer of(Connection connection, String sql) {
    return of(connection, Query.of(sql));
  }

  /** Reads a result to its end, and closes it. */
  public static Answer read(ResultSet result) throws SQLException {
    return read(result, true);
  }

  /** The same without the texts, for a run that is timed. */
  public static Answer readValues(ResultSet result) throws SQLException {
    return read(result, false);
  }

  private static Answer read(ResultSet result, boolean withTexts) throws SQLException {
    try (result) {
      List<Column> columns = columns(result.getMetaData());
      List<List<Object>> rows = new ArrayList<>();
      List<List<String>> texts = new ArrayList<>();
      while (result.next()) {
        Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
          row[i] = value(result, i + 1);
        }
        rows.add(Arrays.asList(row));
        if (withTexts) {
          texts.add(texts(result, row.length));
        }
      }
      return new Answer(columns, rows, texts, null, List.of());
    }
  }

  private static Answer execute(PreparedStatement statement, List<Parameter> values) {
    try {
      for (int i = 0; i < values.size(); i++) {
        values.get(i).bind(statement, i + 1);
      }
      return read(statement.executeQuery());
    } catch (SQLException e) {
      return failing(e);
    }
  }

  private static Answer failing(SQLException failure) {
    return new Answer(List.of(), List.of(), failure);
  }

  private static Object value(ResultSet result, int column) throws SQLException {
    try {
      return detach(result.getObject(column));
    } catch (NumberFormatException | DateTimeException unreadable) {
      // MySQL can describe a column as a DECIMAL, and then send the bytes of a BIT.
      throw new SQLException("The driver cannot read column " + column, "HY000", unreadable);
    }
  }

  private static List<String> texts(ResultSet result, int count) {
    String[] texts = new String[count];
    for (int i = 0; i < count; i++) {
      try {
        texts[i] = result.getString(i + 1);
      } catch (SQLException noText) {
        texts[i] = "fails with " + noText.getSQLState();
      }
    }
    return Arrays.asList(texts);
  }

  public Answer followedBy(List<Answer> others) {
    return new Answer(columns, rows, texts, failure, others);
  }

  /** The answer of each execution by itself. */
  public List<Answer> executions() {
    List<Answer> all = new ArrayList<>(List.of(followedBy(List.of())));
    all.addAll(later);
    return all;
  }

  /** Throws if any of the executions lost the server. */
  public void requireServer() throws SQLException {
    for (Answer execution : executions()) {
      if (execution.failed() && ErrorKind.of(execution.failure()) == ErrorKind.CONNECTION) {
        throw execution.failure();
      }
    }
  }

  public boolean failed() {
    return failure != null;
  }

  static List<Column> columns(ResultSetMetaData meta) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= meta.getColumnCount(); i++) {
      Details details =
          new Details(
              meta.getColumnName(i),
              tableName(meta, i),
              meta.getPrecision(i),
              meta.getScale(i),
              meta.isNullable(i));
      columns.add(
          new Column(
              meta.getColumnLabel(i), meta.getColumnType(i), meta.getColumnTypeName(i), details));
    }
    return columns;
  }

  private static String tableName(ResultSetMetaData meta, int column) {
    try {
      return meta.getTableName(column);
    } catch (SQLException unsupported) {
      return unsupported.getMessage();
    }
  }

  private static Object detach(Object value) throws SQLException {
    if (value instanceof byte[] bytes) {
      return new Opaque("bytes", HexFormat.of().formatHex(bytes));
    } else if (value instanceof Array array) {
      return detach(array.getArray());
    } else if (value instanceof Object[] elements) {
      List<Object> detached = new ArrayList<>();
      for (Object element : elements) {
        detached.add(detach(element));
      }
      return new Opaque("array", detached);
    } else if (value instanceof Clob clob) {
      return new Opaque("clob", clob.getSubString(1, (int) clob.length()));
    } else if (value instanceof Blob blob) {
      return new Opaque("blob", detach(blob.getBytes(1, (int) blob.length())));
    } else if (value instanceof SQLXML xml) {
      return new Opaque("xml", xml.getString());
    } else if (value instanceof ResultSet row) {
      return new Opaque("row", read(row).rows());
    }
    return value;
  }
}

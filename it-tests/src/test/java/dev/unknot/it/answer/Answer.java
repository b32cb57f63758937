package dev.unknot.it.answer;

import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * All that a caller sees of a statement: columns and rows, or a failure.
 *
 * @param failure null if the statement succeeded
 */
public record Answer(List<Column> columns, List<List<Object>> rows, SQLException failure) {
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
          return read(statement.executeQuery(query.sql()));
        }
      }
      try (PreparedStatement statement = connection.prepareStatement(query.sql())) {
        for (int i = 0; i < query.parameters().size(); i++) {
          query.parameters().get(i).bind(statement, i + 1);
        }
        return read(statement.executeQuery());
      }
    } catch (SQLException e) {
      return new Answer(List.of(), List.of(), e);
    }
  }

  public static Answer of(Connection connection, String sql) {
    return of(connection, Query.of(sql));
  }

  /** Reads a result to its end, and closes it. */
  public static Answer read(ResultSet result) throws SQLException {
    try (result) {
      List<Column> columns = columns(result.getMetaData());
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
          row[i] = detach(result.getObject(i + 1));
        }
        rows.add(Arrays.asList(row));
      }
      return new Answer(columns, rows, null);
    }
  }

  /** This answer with every narrower integer as a BIGINT. */
  Answer withWideIntegers() {
    List<Column> wide =
        columns.stream()
            .map(
                column ->
                    List.of(Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT)
                            .contains(column.jdbcType())
                        ? new Column(column.label(), Types.BIGINT, "BIGINT", column.details())
                        : column)
            .toList();
    List<List<Object>> widened =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(
                            value ->
                                value instanceof Integer || value instanceof Short
                                    ? (Object) ((Number) value).longValue()
                                    : value)
                        .toList())
            .toList();
    return new Answer(wide, widened, failure);
  }

  public boolean failed() {
    return failure != null;
  }

  private static List<Column> columns(ResultSetMetaData meta) throws SQLException {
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
    } else if (value instanceof ResultSet row) {
      return new Opaque("row", read(row).rows());
    }
    return value;
  }
}

package dev.unknot.demo;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A small result whose row order is open and whose values are exact.
 *
 * @param columns each column's label and type
 * @param rows how often each row occurs
 */
public record Answer(List<String> columns, Map<List<@Nullable Object>, Integer> rows) {
  static Answer read(ResultSet result) throws SQLException {
    ResultSetMetaData shape = result.getMetaData();
    List<String> columns = new ArrayList<>();
    for (int column = 1; column <= shape.getColumnCount(); column++) {
      columns.add(shape.getColumnLabel(column) + " " + shape.getColumnTypeName(column));
    }
    Map<List<@Nullable Object>, Integer> rows = new HashMap<>();
    while (result.next()) {
      List<@Nullable Object> row = new ArrayList<>();
      for (int column = 1; column <= columns.size(); column++) {
        row.add(result.getObject(column));
      }
      rows.merge(row, 1, Integer::sum);
    }
    return new Answer(columns, rows);
  }

  /** The number of rows, duplicates included. */
  public int rowCount() {
    return rows.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** One way in which the other answer differs, if it does. */
  Optional<String> differenceTo(Answer other) {
    if (!columns.equals(other.columns)) {
      return Optional.of("columns " + columns + " became " + other.columns);
    }
    List<List<@Nullable Object>> candidates = new ArrayList<>(rows.keySet());
    candidates.addAll(other.rows.keySet());
    return candidates.stream()
        .filter(row -> count(row) != other.count(row))
        .findFirst()
        .map(row -> "count of row " + row + " went from " + count(row) + " to " + other.count(row));
  }

  private int count(List<@Nullable Object> row) {
    return rows.getOrDefault(row, 0);
  }
}

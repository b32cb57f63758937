package dev.unknot.run.describe;

import dev.unknot.dialect.DriverKind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The columns of a statement's result, and the names by which its driver finds them. */
public final class Description {
  final List<Column> columns;

  /** Whether some label is made from a bound value. */
  boolean labelsHoldValues;

  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, Integer> exactLabels = new HashMap<>();

  Description(List<Column> columns, DriverKind driver, List<String> tableAliases) {
    this.columns = List.copyOf(columns);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      index(column.label(), i);
      for (String name : driver.namesLikeLabels(column.label(), tableAliases.get(i))) {
        index(name, i);
      }
    }
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      for (String name :
          driver.namesAfterLabels(
              column.label(), tableAliases.get(i), column.name(), column.table())) {
        index(name, i);
      }
      exactLabels.put(column.label(), positions.get(fold(column.label())));
    }
  }

  /** The result of a statement that Unknot answers itself: one boolean, then texts. */
  public static Description ofFlagAndTexts(List<String> labels) {
    Column.Type flag =
        new Column.Type(
            Types.BOOLEAN, "BOOLEAN", Boolean.class.getName(), 1, 0, 5, false, false, false);
    int any = Integer.MAX_VALUE;
    Column.Type text =
        new Column.Type(
            Types.VARCHAR, "VARCHAR", String.class.getName(), any, 0, any, false, true, false);
    List<Column> columns = new ArrayList<>();
    for (String label : labels) {
      Column.Type type = columns.isEmpty() ? flag : text;
      int notNull = ResultSetMetaData.columnNoNulls;
      columns.add(
          new Column(
              label, label, "", "", "", type, notNull, false, false, true, false, false, true));
    }
    return new Description(columns, DriverKind.OTHER, Collections.nCopies(columns.size(), ""));
  }

  static Description read(ResultSetMetaData from, DriverKind driver) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int column = 1; column <= from.getColumnCount(); column++) {
      columns.add(Column.read(from, column));
    }
    return new Description(columns, driver, driver.tableAliases(from));
  }

  /** The column that this label means, counted from 1; 0 if there is none. */
  public int find(String label) {
    Integer position = exactLabels.get(label);
    return position != null ? position : positions.getOrDefault(fold(label), 0);
  }

  /** Whether a label may be the text of an expression that has a condition in it. */
  public boolean quotesConditions() {
    return columns.stream()
        .map(column -> fold(column.label() + " " + column.name()))
        .anyMatch(label -> label.contains("select") || label.contains("where"));
  }

  /** This description as JDBC metadata. */
  public ResultSetMetaData metaData() {
    return new DescribedMetaData(this, null);
  }

  /** Roughly the bytes that this holds. */
  long weight() {
    long weight = 200;
    for (Column column : columns) {
      weight += 700 + 5L * column.label().length();
    }
    return weight;
  }

  private void index(String name, int offset) {
    positions.putIfAbsent(fold(name), offset + 1);
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}

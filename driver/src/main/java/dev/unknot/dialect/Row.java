package dev.unknot.dialect;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row of one of Unknot's own queries, as text. Columns count from 0. */
public record Row(List<@Nullable String> values) {
  private static final Set<String> TRUE = Set.of("1", "t", "true", "yes", "on");

  /** Reads a result to its end, and closes it. */
  public static List<Row> allOf(ResultSet result) throws SQLException {
    try (result) {
      ResultSetMetaData columns = result.getMetaData();
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        @Nullable String[] values = new String[columns.getColumnCount()];
        for (int i = 0; i < values.length; i++) {
          values[i] = result.getString(i + 1);
        }
        rows.add(new Row(Arrays.asList(values)));
      }
      return rows;
    }
  }

  /** The rows that are alike in one column, in the order in which they come. */
  public static Collection<List<Row>> groupedBy(int column, List<Row> rows) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(row -> row.text(column), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  public boolean isNull(int column) {
    return values.get(column) == null;
  }

  /** The value, or an empty text for NULL. */
  public String text(int column) {
    return Objects.requireNonNullElse(values.get(column), "");
  }

  public String lowerCase(int column) {
    return text(column).toLowerCase(Locale.ROOT);
  }

  /** Whether the value is any database's spelling of true. */
  public boolean isTrue(int column) {
    return TRUE.contains(lowerCase(column));
  }

  /** The whole number, or -1 for NULL. */
  public long number(int column) {
    return isNull(column) ? -1 : Long.parseLong(text(column));
  }

  /** The whole number, or -1 if it is NULL or does not fit. */
  public int size(int column) {
    long number = number(column);
    return number > Integer.MAX_VALUE ? -1 : (int) number;
  }
}

package dev.unknot.serve.wire;

import dev.unknot.serve.config.DatabaseConfig.Timestamps;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.jspecify.annotations.Nullable;

/** The columns of one result, and its rows as the protocol carries them. */
public final class RowFormat {
  /** What a value costs in a frame beside its content. */
  private static final int VALUE_OVERHEAD = 16;

  private final List<Column> columns = new ArrayList<>();
  private final List<ColumnMetaData> described = new ArrayList<>();

  public RowFormat(ResultSetMetaData meta, DriverStyle style, Timestamps timestamps)
      throws SQLException {
    boolean untyped = style == DriverStyle.UNTYPED;
    boolean hive = style == DriverStyle.HIVE;
    for (int index = 1; index <= meta.getColumnCount(); index++) {
      String name = Objects.requireNonNullElse(meta.getColumnTypeName(index), "");
      int id = meta.getColumnType(index);
      Column column =
          untyped ? new UntypedColumn(id, name) : id == Types.ARRAY ? ArrayColumn.of(name) : null;
      if (column == null) {
        column =
            hive
                ? ScalarColumn.ofHive(id, name, timestamps)
                : ScalarColumn.of(meta, index, timestamps);
      }
      columns.add(column);
      // Now, because some drivers cannot describe a result that has been read to its end.
      described.add(describe(meta, index, column.type(), !hive));
    }
  }

  /**
   * How many bytes a row may take in the database's driver, by the declared sizes of its columns.
   */
  public long declaredWidth() {
    long width = 0;
    for (ColumnMetaData column : described) {
      int size = Math.max(column.displaySize, column.precision);
      boolean unbounded = size <= 0 || column.type.id == Types.ARRAY;
      width += VALUE_OVERHEAD + 2L * (unbounded ? Integer.MAX_VALUE : size);
    }
    return width;
  }

  /** The current row. It must pass through {@link #encode} before it is sent. */
  public List<@Nullable Object> read(ResultSet row) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      values.add(columns.get(i).read(row, i + 1));
    }
    return values;
  }

  /** Fixes the types that only values can tell, from the rows of the first frame. */
  public void settle(List<List<@Nullable Object>> rows, boolean complete) {
    for (int i = 0; i < columns.size(); i++) {
      if (!(columns.get(i) instanceof ScalarColumn)) {
        int index = i;
        List<Object> values =
            rows.stream().map(row -> row.get(index)).filter(Objects::nonNull).toList();
        columns.get(i).settle(values, complete);
      }
    }
  }

  /** Changes a row in place. */
  public void encode(List<@Nullable Object> row) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      Object value = row.get(i);
      if (value != null) {
        row.set(i, columns.get(i).encode(value));
      }
    }
  }

  /** About how many bytes a value or a row takes in a frame. */
  public static long size(@Nullable Object value) {
    long size = VALUE_OVERHEAD;
    // Avatica's protobuf holds each value twice, for old clients, and bytes also as Base64.
    if (value instanceof String text) {
      size += 2L * text.length();
    } else if (value instanceof byte[] bytes) {
      size += 5L * bytes.length;
    } else if (value instanceof BigDecimal decimal) {
      size += 2L * decimal.precision();
    } else if (value instanceof ArrayColumn.Value array) {
      size += size(array.elements()) + size(array.text());
    } else if (value instanceof List<?> values) {
      for (Object element : values) {
        size += size(element);
      }
    }
    return size;
  }

  public List<ColumnMetaData> columns() {
    List<ColumnMetaData> settled = new ArrayList<>();
    for (ColumnMetaData column : described) {
      AvaticaType type = columns.get(column.ordinal).type();
      boolean isTime = type.id == Types.TIME || type.id == Types.TIMESTAMP;
      settled.add(
          new ColumnMetaData(
              column.ordinal,
              column.autoIncrement,
              column.caseSensitive,
              true,
              column.currency,
              column.nullable,
              true,
              // The stock client pads CHAR values to the display size.
              type.id == Types.CHAR ? 0 : column.displaySize,
              column.label,
              column.columnName,
              column.schemaName,
              // It prints as many digits of a second as the precision says.
              isTime ? 3 : column.precision,
              // And it rounds whole numbers to a negative scale.
              Math.max(0, column.scale),
              column.tableName,
              column.catalogName,
              type,
              true,
              false,
              false,
              type.columnClassName()));
    }
    return settled;
  }

  private static ColumnMetaData describe(
      ResultSetMetaData meta, int index, AvaticaType type, boolean hasSource) throws SQLException {
    return new ColumnMetaData(
        index - 1,
        meta.isAutoIncrement(index),
        meta.isCaseSensitive(index),
        true,
        meta.isCurrency(index),
        meta.isNullable(index),
        true,
        meta.getColumnDisplaySize(index),
        meta.getColumnLabel(index),
        meta.getColumnName(index),
        hasSource ? meta.getSchemaName(index) : "",
        meta.getPrecision(index),
        meta.getScale(index),
        hasSource ? meta.getTableName(index) : "",
        hasSource ? meta.getCatalogName(index) : "",
        type,
        true,
        false,
        false,
        "");
  }
}

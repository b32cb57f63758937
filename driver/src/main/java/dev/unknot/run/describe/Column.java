package dev.unknot.run.describe;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a driver says about one column of a result, detached from its connection.
 *
 * @param hasSource whether the driver tells where a column comes from and what may be done with it,
 *     which Hive's refuses to
 */
record Column(
    String label,
    String name,
    @Nullable String table,
    @Nullable String schema,
    @Nullable String catalog,
    Type type,
    int nullable,
    boolean autoIncrement,
    boolean searchable,
    boolean readOnly,
    boolean writable,
    boolean definitelyWritable,
    boolean hasSource) {

  static Column read(ResultSetMetaData from, int column) throws SQLException {
    boolean hasSource = tellsSource(from, column);
    return new Column(
        from.getColumnLabel(column),
        from.getColumnName(column),
        hasSource ? from.getTableName(column) : null,
        hasSource ? from.getSchemaName(column) : null,
        hasSource ? from.getCatalogName(column) : null,
        Type.read(from, column),
        from.isNullable(column),
        from.isAutoIncrement(column),
        hasSource && from.isSearchable(column),
        !hasSource || from.isReadOnly(column),
        hasSource && from.isWritable(column),
        hasSource && from.isDefinitelyWritable(column),
        hasSource);
  }

  private static boolean tellsSource(ResultSetMetaData from, int column) {
    try {
      from.getTableName(column);
      return true;
    } catch (SQLException unsupported) {
      return false;
    }
  }

  /** Whether the driver names no table as the source of this column. */
  boolean isComputed() {
    return table == null || table.isEmpty();
  }

  /** The type of a column. */
  record Type(
      int jdbcType,
      String name,
      @Nullable String className,
      int precision,
      int scale,
      int displaySize,
      boolean signed,
      boolean caseSensitive,
      boolean currency) {

    static Type read(ResultSetMetaData from, int column) throws SQLException {
      return new Type(
          from.getColumnType(column),
          from.getColumnTypeName(column),
          from.getColumnClassName(column),
          from.getPrecision(column),
          from.getScale(column),
          from.getColumnDisplaySize(column),
          isSigned(from, column),
          from.isCaseSensitive(column),
          from.isCurrency(column));
    }

    private static boolean isSigned(ResultSetMetaData from, int column) {
      try {
        return from.isSigned(column);
      } catch (SQLException unsupported) {
        return false;
      }
    }

    /** Whether getters return the same objects and texts for a value of either type. */
    boolean readsLike(Type other) {
      if (jdbcType != other.jdbcType || !Objects.equals(className, other.className)) {
        return false;
      }
      return switch (jdbcType) {
        // PostgreSQL says serial for some int4 columns, and text for the maximum of a varchar.
        case Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.VARCHAR -> true;
        // With no precision, each value carries its own scale.
        case Types.NUMERIC, Types.DECIMAL ->
            scale == other.scale || precision == 0 || other.precision == 0;
        default -> name.equalsIgnoreCase(other.name);
      };
    }

    boolean hasSameSize(Type other) {
      return jdbcType == other.jdbcType && precision == other.precision && scale == other.scale;
    }
  }
}

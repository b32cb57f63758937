package dev.unknot.serve.postgres.lent;

import dev.unknot.serve.postgres.wire.Column;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.List;
import org.postgresql.core.Oid;

/**
 * Columns as JDBC's metadata, by which the engine compares a rewrite with its original. Two types
 * read alike here only if their values are encoded alike, since no value is converted.
 */
public final class ColumnMetaData {
  private static final int MODIFIER_OFFSET = 4;

  private final List<Column> columns;

  ColumnMetaData(List<Column> columns) {
    this.columns = columns;
  }

  public int getColumnCount() {
    return columns.size();
  }

  public String getColumnLabel(int column) {
    return columns.get(column - 1).name();
  }

  public String getColumnName(int column) {
    return getColumnLabel(column);
  }

  public int getColumnType(int column) {
    return columns.get(column - 1).type() == Oid.NUMERIC ? Types.NUMERIC : Types.OTHER;
  }

  public String getColumnTypeName(int column) {
    return "type " + columns.get(column - 1).encoding();
  }

  public String getColumnClassName(int column) {
    return getColumnTypeName(column);
  }

  /** Of other types than NUMERIC, it only tells modifiers apart, and is 0 for none. */
  public int getPrecision(int column) {
    return getColumnType(column) == Types.NUMERIC
        ? digits(column) >> 16
        : columns.get(column - 1).modifier() + 1;
  }

  public int getScale(int column) {
    return digits(column) & 0xFFFF;
  }

  public int getColumnDisplaySize(int column) {
    return 0;
  }

  public int isNullable(int column) {
    return ResultSetMetaData.columnNullableUnknown;
  }

  public boolean isAutoIncrement(int column) {
    return false;
  }

  public boolean isCaseSensitive(int column) {
    return true;
  }

  public boolean isCurrency(int column) {
    return false;
  }

  private int digits(int column) {
    Column described = columns.get(column - 1);
    return described.type() == Oid.NUMERIC
        ? Math.max(0, described.modifier() - MODIFIER_OFFSET)
        : 0;
  }
}

package dev.unknot.run.describe;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** JDBC metadata that answers from a description, and leaves refusals to the driver. */
class DescribedMetaData implements ResultSetMetaData {
  private final Description description;
  private final @Nullable ResultSetMetaData vendor;

  DescribedMetaData(Description description, @Nullable ResultSetMetaData vendor) {
    this.description = description;
    this.vendor = vendor;
  }

  final Column column(int column) throws SQLException {
    if (column < 1 || column > getColumnCount()) {
      if (vendor != null) {
        // The driver's own exception is the one that the caller expects.
        vendor.getColumnLabel(column);
      }
      throw new SQLException("There is no column " + column + ".", "07009");
    }
    return description.columns.get(column - 1);
  }

  Column.Type type(int column) throws SQLException {
    return column(column).type();
  }

  @Override
  public int getColumnCount() {
    return description.columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return column(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return column(column).name();
  }

  @Override
  public @Nullable String getTableName(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).table()
        : vendor.getTableName(column);
  }

  @Override
  public @Nullable String getSchemaName(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).schema()
        : vendor.getSchemaName(column);
  }

  @Override
  public @Nullable String getCatalogName(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).catalog()
        : vendor.getCatalogName(column);
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return column(column).nullable();
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return column(column).autoIncrement();
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).searchable()
        : vendor.isSearchable(column);
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).readOnly()
        : vendor.isReadOnly(column);
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).writable()
        : vendor.isWritable(column);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? column(column).definitelyWritable()
        : vendor.isDefinitelyWritable(column);
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).jdbcType();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return type(column).name();
  }

  @Override
  public @Nullable String getColumnClassName(int column) throws SQLException {
    return type(column).className();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return type(column).displaySize();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return vendor == null || column(column).hasSource()
        ? type(column).signed()
        : vendor.isSigned(column);
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).caseSensitive();
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    return type(column).currency();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this)) {
      return type.cast(this);
    }
    if (vendor == null) {
      throw new SQLException("Not a wrapper for " + type.getName() + ".");
    }
    return vendor.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || (vendor != null && vendor.isWrapperFor(type));
  }
}

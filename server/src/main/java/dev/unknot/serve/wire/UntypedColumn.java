package dev.unknot.serve.wire;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.jspecify.annotations.Nullable;

/**
 * A column of SQLite, where each value has a type of its own. The protocol has one type for a
 * column, so the first frame decides, and a later value that would be garbled is an error.
 */
final class UntypedColumn implements Column {
  private final String name;
  private int id;

  UntypedColumn(int declared, String name) {
    this.name = name;
    this.id =
        switch (declared) {
          case Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Types.INTEGER;
          case Types.BIGINT, Types.NUMERIC, Types.DECIMAL -> declared;
          case Types.REAL, Types.FLOAT, Types.DOUBLE -> Types.DOUBLE;
          case Types.BINARY, Types.BLOB -> Types.VARBINARY;
          default -> Types.VARCHAR;
        };
  }

  @Override
  public AvaticaType type() {
    Rep rep =
        switch (id) {
          case Types.VARCHAR -> Rep.STRING;
          case Types.VARBINARY -> Rep.BYTE_STRING;
          default -> Rep.NUMBER;
        };
    return ColumnMetaData.scalar(id, name, rep);
  }

  @Override
  public @Nullable Object read(ResultSet row, int index) throws SQLException {
    return row.getObject(index);
  }

  @Override
  public void settle(List<Object> values, boolean complete) {
    if (values.stream().anyMatch(byte[].class::isInstance)) {
      id = Types.VARBINARY;
    } else if (values.stream().anyMatch(String.class::isInstance)) {
      id = Types.VARCHAR;
    } else if (values.isEmpty()) {
      // NUMERIC is also what the driver calls a NULL of no known type, and text can hold the most.
      id = id == Types.NUMERIC && !complete ? Types.VARCHAR : id;
    } else if (values.stream().allMatch(Double.class::isInstance)) {
      id = isDecimal() ? id : Types.DOUBLE;
    } else if (values.stream().anyMatch(Double.class::isInstance)) {
      id = isDecimal() ? id : Types.NUMERIC;
    } else if (!isDecimal()
        && (id != Types.INTEGER || values.stream().anyMatch(Long.class::isInstance))) {
      id = Types.BIGINT;
    }
    if (id == Types.INTEGER && !complete) {
      id = Types.BIGINT;
    }
  }

  @Override
  public Object encode(Object value) throws SQLException {
    boolean whole = value instanceof Integer || value instanceof Long;
    if (id == Types.VARBINARY) {
      return value instanceof byte[] ? value : value.toString().getBytes(StandardCharsets.UTF_8);
    } else if (id == Types.VARCHAR && !(value instanceof byte[])) {
      return value.toString();
    } else if (value instanceof Double real && isDecimal()) {
      return Double.isFinite(real) ? BigDecimal.valueOf(real) : real;
    } else if (id == Types.DOUBLE && whole) {
      return ((Number) value).doubleValue();
    } else if (whole || (id == Types.DOUBLE && value instanceof Double)) {
      return value;
    }
    throw new SQLException(
        "A column that began as "
            + JDBCType.valueOf(id)
            + " has a value of another type further down. Cast the column to one type.",
        "22000");
  }

  private boolean isDecimal() {
    return id == Types.NUMERIC || id == Types.DECIMAL;
  }
}

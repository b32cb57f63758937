package dev.unknot.serve.wire;

import java.sql.Array;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.jspecify.annotations.Nullable;

/**
 * An array of elements that the stock client reads exactly. It becomes text if the first frame has
 * a nested array, which PostgreSQL's type does not tell.
 */
final class ArrayColumn implements Column {
  private static final Map<String, Integer> ELEMENT_TYPES =
      Map.ofEntries(
          Map.entry("_bool", Types.BOOLEAN),
          Map.entry("_int2", Types.SMALLINT),
          Map.entry("_int4", Types.INTEGER),
          Map.entry("_int8", Types.BIGINT),
          Map.entry("_float8", Types.DOUBLE),
          Map.entry("_text", Types.VARCHAR),
          Map.entry("_varchar", Types.VARCHAR),
          Map.entry("BOOLEAN ARRAY", Types.BOOLEAN),
          Map.entry("SMALLINT ARRAY", Types.SMALLINT),
          Map.entry("INTEGER ARRAY", Types.INTEGER),
          Map.entry("BIGINT ARRAY", Types.BIGINT),
          Map.entry("DOUBLE PRECISION ARRAY", Types.DOUBLE),
          Map.entry("CHARACTER VARYING ARRAY", Types.VARCHAR));

  /** Both forms of an array; it has no elements if it is nested. */
  record Value(@Nullable List<@Nullable Object> elements, String text) {}

  private final String name;
  private final int elementType;
  private boolean asText;

  private ArrayColumn(String name, int elementType) {
    this.name = name;
    this.elementType = elementType;
  }

  /** Null if arrays of this type travel as text. */
  static @Nullable Column of(String typeName) {
    Integer elementType = ELEMENT_TYPES.get(typeName.replaceAll("\\(\\d+\\)", ""));
    return elementType == null ? null : new ArrayColumn(typeName, elementType);
  }

  @Override
  public AvaticaType type() {
    if (asText) {
      return ColumnMetaData.scalar(Types.VARCHAR, name, Rep.STRING);
    }
    Rep rep =
        switch (elementType) {
          case Types.BOOLEAN -> Rep.BOOLEAN;
          case Types.VARCHAR -> Rep.STRING;
          default -> Rep.NUMBER;
        };
    String elementName = JDBCType.valueOf(elementType).getName();
    return ColumnMetaData.array(
        ColumnMetaData.scalar(elementType, elementName, rep), name, Rep.ARRAY);
  }

  @Override
  public @Nullable Object read(ResultSet row, int index) throws SQLException {
    Array array = row.getArray(index);
    if (array == null) {
      return null;
    }
    Object[] elements = (Object[]) array.getArray();
    boolean nested = elements instanceof Object[][];
    return new Value(nested ? null : Arrays.asList(elements), row.getString(index));
  }

  @Override
  public void settle(List<Object> values, boolean complete) {
    asText = values.stream().anyMatch(value -> ((Value) value).elements() == null);
  }

  @Override
  public Object encode(Object value) throws SQLException {
    Value array = (Value) value;
    if (asText) {
      return array.text();
    }
    if (array.elements() == null) {
      throw new SQLException(
          "A column of flat arrays has a nested one further down. Cast the column to text.",
          "22000");
    }
    return array.elements();
  }
}

package dev.unknot.it.answer;

import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Nature;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;

/** The value for a {@code ?} marker, spelled as in a case: {@code int:3} or {@code null:int}. */
public record Parameter(String kind, String text) {
  private static final Map<String, Integer> TYPES =
      Map.of(
          "int", Types.INTEGER,
          "text", Types.VARCHAR,
          "decimal", Types.DECIMAL,
          "date", Types.DATE);

  public Parameter {
    if (!TYPES.containsKey(kind.equals("null") ? text : kind)) {
      throw new IllegalArgumentException(
          "Bad parameter '" + kind + ":" + text + "'; the types are int, text, decimal and date");
    }
  }

  public static Parameter parse(String spelling) {
    String[] parts = spelling.split(":", 2);
    return new Parameter(parts[0], parts.length == 2 ? parts[1] : "");
  }

  public void bind(PreparedStatement statement, int index) throws SQLException {
    switch (kind) {
      case "int" -> statement.setInt(index, Integer.parseInt(text));
      case "text" -> statement.setString(index, text);
      case "decimal" -> statement.setBigDecimal(index, new BigDecimal(text));
      case "date" -> statement.setDate(index, Date.valueOf(text));
      default -> statement.setNull(index, TYPES.get(text));
    }
  }

  boolean is(Nature nature) {
    return kind.equals("int")
        ? nature.describes(Long.valueOf(text))
        : kind.equals("text") && nature.describes(text);
  }

  BoundValues.Kind boundKind() {
    return switch (kind) {
      case "null" -> BoundValues.Kind.NULL;
      case "int" -> BoundValues.Kind.INTEGER;
      case "date" -> BoundValues.Kind.DATE;
      default -> BoundValues.Kind.PRESENT;
    };
  }

  @Override
  public String toString() {
    return kind + ":" + text;
  }
}

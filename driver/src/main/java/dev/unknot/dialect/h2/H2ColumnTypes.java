package dev.unknot.dialect.h2;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;

/** The types of H2's columns. */
final class H2ColumnTypes {
  private static final int UNBOUNDED = 1_000_000_000;

  private H2ColumnTypes() {}

  /**
   * From the words of INFORMATION_SCHEMA.COLUMNS.
   *
   * @param stored whether values were converted to this type, as a view's need not be
   */
  static SqlType of(String name, int size, int scale, boolean stored, H2Settings settings) {
    int precision = size >= UNBOUNDED ? -1 : size;
    boolean exactText = settings.collation().equals("OFF");
    // Oracle mode stores 1.0 and 1.00 as given, instead of padding them to the column's scale.
    boolean fixedScale = stored && !settings.dialect().mode().equalsIgnoreCase("Oracle");
    return switch (name) {
      case "boolean" -> plain(Family.BOOLEAN, name, -1, true);
      case "tinyint", "smallint", "integer", "bigint" ->
          new SqlType(Family.INTEGER, name, precision, 0, "", true);
      case "numeric" ->
          new SqlType(Family.DECIMAL, name, precision, fixedScale ? scale : -1, "", fixedScale);
      case "real", "double precision", "decfloat" -> plain(Family.FLOAT, name, -1, false);
      case "character varying" ->
          new SqlType(Family.TEXT, name, precision, -1, "default", exactText);
      case "varchar_ignorecase" ->
          new SqlType(Family.TEXT, name, precision, -1, "ignorecase", false);
      case "character" ->
          new SqlType(Family.CHAR, name, precision, -1, "default", exactText && stored);
      case "binary", "binary varying" -> plain(Family.BINARY, name, precision, true);
      case "date" -> plain(Family.DATE, name, -1, true);
      case "time" -> plain(Family.TIME, name, precision, true);
      case "timestamp" -> plain(Family.TIMESTAMP, name, precision, true);
      // Equal instants keep their different offsets.
      case "timestamp with time zone" -> plain(Family.TIMESTAMP_TZ, name, precision, false);
      case "uuid" -> plain(Family.UUID, name, -1, true);
      default -> plain(Family.UNKNOWN, name, -1, false);
    };
  }

  private static SqlType plain(Family family, String name, int precision, boolean identical) {
    return new SqlType(family, name, precision, -1, "", identical);
  }
}

package dev.unknot.dialect.postgres;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;

/** The built-in types of PostgreSQL's columns. */
final class PostgresColumnTypes {
  /** The modifiers of numerics and texts are offset by the size of a length word. */
  private static final int HEADER = 4;

  private PostgresColumnTypes() {}

  /** From the type's name and modifier in pg_type and pg_attribute. */
  static SqlType of(String name, int modifier, String collation, boolean deterministic) {
    int length = modifier < HEADER ? -1 : modifier - HEADER;
    int fractionDigits = modifier < 0 ? 6 : modifier;
    return switch (name) {
      case "bool" -> plain(Family.BOOLEAN, name, -1, true);
      case "int2" -> new SqlType(Family.INTEGER, name, 16, 0, "", true);
      case "int4" -> new SqlType(Family.INTEGER, name, 32, 0, "", true);
      case "int8" -> new SqlType(Family.INTEGER, name, 64, 0, "", true);
      case "numeric" -> numeric(length);
      case "float4", "float8" -> plain(Family.FLOAT, name, -1, false);
      case "text", "varchar" ->
          new SqlType(Family.TEXT, name, length, -1, collation, deterministic);
      // Without a length, trailing blanks are kept as given but ignored in comparisons.
      case "bpchar" ->
          new SqlType(Family.CHAR, name, length, -1, collation, deterministic && length >= 0);
      case "bytea" -> plain(Family.BINARY, name, -1, true);
      case "date" -> plain(Family.DATE, name, -1, true);
      case "time" -> plain(Family.TIME, name, fractionDigits, true);
      case "timestamp" -> plain(Family.TIMESTAMP, name, fractionDigits, true);
      case "timestamptz" -> plain(Family.TIMESTAMP_TZ, name, fractionDigits, true);
      case "uuid" -> plain(Family.UUID, name, -1, true);
      default -> new SqlType(Family.UNKNOWN, name, -1, -1, collation, false);
    };
  }

  private static SqlType numeric(int packed) {
    if (packed < 0) {
      return plain(Family.DECIMAL, "numeric", -1, false);
    }
    // The scale has eleven bits and a sign; a negative one rounds to tens, hundreds and so on.
    int scale = ((packed & 0x7ff) ^ 0x400) - 0x400;
    int digits = (packed >> 16) - Math.min(scale, 0);
    return new SqlType(Family.DECIMAL, "numeric", digits, Math.max(scale, 0), "", true);
  }

  private static SqlType plain(Family family, String name, int precision, boolean identical) {
    return new SqlType(family, name, precision, -1, "", identical);
  }
}

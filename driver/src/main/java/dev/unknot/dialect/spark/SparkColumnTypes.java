package dev.unknot.dialect.spark;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types of Spark's columns. */
final class SparkColumnTypes {
  private static final Pattern SIMPLE =
      Pattern.compile("(\\w+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?(?: collate (\\S+))?");

  private SparkColumnTypes() {}

  /** From the words of DESCRIBE TABLE. */
  static SqlType of(String declared) {
    Matcher type = SIMPLE.matcher(declared);
    if (!type.matches()) {
      return plain(Family.UNKNOWN, declared.split("\\W", 2)[0], -1, false);
    }
    String name = type.group(1);
    int size = type.group(2) == null ? -1 : Integer.parseInt(type.group(2));
    boolean exact = type.group(4) == null || type.group(4).equals("UTF8_BINARY");
    String collation = exact ? "default" : type.group(4);
    return switch (name) {
      case "boolean" -> plain(Family.BOOLEAN, name, -1, true);
      case "tinyint" -> integer(name, Byte.SIZE);
      case "smallint" -> integer(name, Short.SIZE);
      case "int" -> integer(name, Integer.SIZE);
      case "bigint" -> integer(name, Long.SIZE);
      case "decimal" ->
          new SqlType(Family.DECIMAL, name, size, Integer.parseInt(type.group(3)), "", true);
      case "float", "double" -> plain(Family.FLOAT, name, -1, false);
      case "string", "varchar" -> new SqlType(Family.TEXT, name, size, -1, collation, exact);
      case "char" -> new SqlType(Family.CHAR, name, size, -1, collation, exact);
      case "binary" -> plain(Family.BINARY, name, -1, true);
      case "date" -> plain(Family.DATE, name, -1, true);
      case "timestamp" -> plain(Family.TIMESTAMP_TZ, name, 6, true);
      case "timestamp_ntz" -> plain(Family.TIMESTAMP, name, 6, true);
      default -> plain(Family.UNKNOWN, name, -1, false);
    };
  }

  private static SqlType integer(String name, int bits) {
    return new SqlType(Family.INTEGER, name, bits, 0, "", true);
  }

  private static SqlType plain(Family family, String name, int precision, boolean identical) {
    return new SqlType(family, name, precision, -1, "", identical);
  }
}

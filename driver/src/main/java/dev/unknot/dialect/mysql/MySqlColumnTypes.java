package dev.unknot.dialect.mysql;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.catalog.SqlType.Mark;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types of the columns of MySQL and MariaDB. */
final class MySqlColumnTypes {
  private static final Pattern TYPE =
      Pattern.compile("(\\w+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?( unsigned)?( zerofill)?");

  /**
   * Sorts and windows look only at the first max_sort_length bytes of a value, 1,024 by default,
   * and a character can take four. Longer texts cannot be grouped or sorted exactly.
   */
  private static final int MAX_SORTED_LENGTH = 256;

  /** The types whose values are known to stay the same wherever a rewrite puts them. */
  private static final Set<String> MOVABLE =
      Set.of(
          ("tinyint smallint mediumint int bigint decimal float double char varchar binary varbinary"
                  + " date time datetime timestamp uuid json"
                  + " tinytext text mediumtext longtext tinyblob blob mediumblob longblob")
              .split(" "));

  private MySqlColumnTypes() {}

  /**
   * From the words of SHOW FULL COLUMNS. A collation's name includes that of its character set.
   *
   * @param stored whether values were converted to this type, as a view's need not be
   */
  static SqlType of(String declared, String collation, boolean stored) {
    Matcher type = TYPE.matcher(declared);
    if (!type.lookingAt()) {
      return SqlType.UNKNOWN.with(Mark.PLACE_BOUND);
    }
    String base = type.group(1);
    SqlType plain = unmarked(type, collation, stored);
    SqlType marked = type.group(4) == null ? plain : plain.with(Mark.UNSIGNED);
    // ZEROFILL, and a float's number of digits, shape only the text of the column itself.
    boolean formatted =
        type.group(5) != null || (plain.family() == Family.FLOAT && type.group(2) != null);
    if (MOVABLE.contains(base) && !formatted) {
      return marked;
    }
    SqlType bound = marked.with(Mark.PLACE_BOUND);
    return base.equals("enum") || base.equals("set") ? bound.with(Mark.ENUMERATED) : bound;
  }

  private static SqlType unmarked(Matcher type, String collation, boolean stored) {
    String base = type.group(1);
    String name =
        base
            + (type.group(4) == null ? "" : " unsigned")
            + (type.group(5) == null ? "" : " zerofill(" + type.group(2) + ")");
    int size = type.group(2) == null ? -1 : Integer.parseInt(type.group(2));
    int scale = type.group(3) == null ? 0 : Integer.parseInt(type.group(3));
    if (size > MAX_SORTED_LENGTH) {
      return new SqlType(Family.UNKNOWN, name, size, -1, collation, false);
    }
    boolean binary = collation.endsWith("_bin");
    boolean noPad = collation.contains("_nopad_") || collation.contains("_0900_");
    return switch (base) {
      // Drivers read the one as a truth value.
      case "tinyint" -> integer(size == 1 && name.equals(base) ? "tinyint(1)" : name, 8);
      case "smallint" -> integer(name, 16);
      case "mediumint" -> integer(name, 24);
      case "int" -> integer(name, 32);
      case "bigint" -> integer(name, 64);
      // A view's quotient has more digits than its type shows.
      case "decimal" -> new SqlType(Family.DECIMAL, name, size, stored ? scale : -1, "", stored);
      case "float", "double" -> plain(Family.FLOAT, name, -1, false);
      case "varchar" -> new SqlType(Family.TEXT, name, size, -1, collation, binary && noPad);
      // Trailing blanks are dropped on reading, so padding makes no difference.
      case "char" -> new SqlType(Family.CHAR, name, size, -1, collation, binary && stored);
      case "binary", "varbinary" -> plain(Family.BINARY, name, size, true);
      case "date" -> plain(Family.DATE, name, -1, true);
      case "time" -> plain(Family.TIME, name, Math.max(size, 0), true);
      case "datetime" -> plain(Family.TIMESTAMP, name, Math.max(size, 0), true);
      // Compared as local times, of which one can stand for two instants.
      case "timestamp" -> plain(Family.TIMESTAMP_TZ, name, Math.max(size, 0), false);
      case "uuid" -> plain(Family.UUID, name, -1, true);
      default -> new SqlType(Family.UNKNOWN, name, -1, -1, collation, false);
    };
  }

  private static SqlType integer(String name, int bits) {
    return new SqlType(Family.INTEGER, name, bits, 0, "", true);
  }

  private static SqlType plain(Family family, String name, int precision, boolean identical) {
    return new SqlType(family, name, precision, -1, "", identical);
  }
}

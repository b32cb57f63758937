package dev.unknot.it.fuzz.generate;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Parameter;
import java.util.List;

/**
 * The types of generated values. Each has few values, so that rows match often. Fractions are exact
 * in binary, so that a floating sum does not depend on the order of its terms.
 */
enum Type {
  INT("0", "1", "1", "2", "2", "3", "3", "4", "5"),
  /** Always of scale 2. */
  DECIMAL("0.00", "0.50", "1.00", "1.25", "2.00", "3.00"),
  /** Any number. Equal ones may differ in scale or class. */
  NUMBER("0", "1", "1.0", "1.00", "1.5", "2", "2.0", "3"),
  /** No two of these are equal under any collation. */
  TEXT("a", "a", "b", "b", "ab", "1", "2", "it's ?", ""),
  /** Texts that differ, though several equal the same number. */
  DIGITS("1", "01", "2", "02", "3", "0"),
  /** A CHAR, or text under a collation that is blind to case or to trailing blanks. */
  FOLDED("a", "A", "a ", "b", "B", "ab", "Ab"),
  DATE("2024-01-31", "2024-02-01", "2024-02-29", "2023-12-31"),
  TRUTH("TRUE", "FALSE"),
  /** The schema's {@link Rarity}, which has the literals and the declarations. */
  RARE;

  private final List<String> values;

  Type(String... values) {
    this.values = List.of(values);
  }

  /**
   * Whether equal values look the same. Others are never shown from DISTINCT, GROUP BY, MIN, MAX,
   * LIMIT or a set operation, where the database may pick any of them.
   */
  boolean isExact() {
    return this != NUMBER && this != FOLDED;
  }

  boolean isText() {
    return this == TEXT || this == DIGITS || this == FOLDED;
  }

  /** The other types that it can be compared with. */
  List<Type> relatives(Database database) {
    boolean coerces = database != Database.POSTGRES;
    return switch (this) {
      case INT -> coerces ? List.of(DECIMAL, NUMBER, DIGITS) : List.of(DECIMAL, NUMBER);
      case DECIMAL -> List.of(INT, NUMBER);
      case NUMBER -> List.of(INT, DECIMAL);
      case TEXT -> List.of(FOLDED, DIGITS);
      case DIGITS -> coerces ? List.of(INT, TEXT) : List.of(TEXT);
      case FOLDED -> List.of(TEXT);
      case DATE, TRUTH -> List.of(this);
      case RARE -> database.isMySqlFamily() ? List.of(INT, TEXT) : List.of(this);
    };
  }

  String literal(Dice dice, Database database) {
    String value = dice.pick(values);
    if (this == DATE) {
      return (database == Database.SQLITE ? "'" : "DATE '") + value + "'";
    }
    return isText() ? "'" + value.replace("'", "''") + "'" : value;
  }

  Parameter parameter(Dice dice, Database database) {
    String kind =
        switch (this) {
          case INT -> "int";
          case DECIMAL, NUMBER -> "decimal";
          case DATE -> database == Database.SQLITE ? "text" : "date";
          case TEXT, DIGITS, FOLDED -> "text";
          case TRUTH, RARE -> throw new IllegalStateException("The case format has no " + this);
        };
    return dice.percent(5) ? new Parameter("null", kind) : new Parameter(kind, dice.pick(values));
  }

  String declaration(Dice dice, Database database) {
    boolean sqlite = database == Database.SQLITE;
    return switch (this) {
      case INT -> dice.percent(80) ? "INT" : dice.pick("BIGINT", "SMALLINT");
      // SQLite stores a DECIMAL 1.00 as an integer, which looks unlike a computed 1.0.
      case DECIMAL -> sqlite ? "REAL" : dice.pick("DECIMAL(8,2)", "DECIMAL(8,2)", "DECIMAL(12,2)");
      case NUMBER ->
          switch (database) {
            case SQLITE -> dice.pick("NUMERIC", "REAL", "BLOB");
            case POSTGRES -> dice.pick("NUMERIC", "DOUBLE PRECISION", "DECIMAL(6,1)");
            case H2, MARIADB, MYSQL, SPARK -> dice.pick("DOUBLE PRECISION", "DECIMAL(6,1)");
          };
      case TEXT, DIGITS ->
          database.isMySqlFamily() && dice.percent(30)
              ? "VARCHAR(8) COLLATE utf8mb4_bin"
              : database == Database.POSTGRES && dice.percent(40)
                  ? "TEXT"
                  : dice.pick("VARCHAR(8)", "VARCHAR(8)", "VARCHAR(12)");
      case FOLDED -> dice.percent(30) ? dice.pick("CHAR(3)", "CHAR(5)") : collated(dice, database);
      case DATE -> "DATE";
      case TRUTH -> "BOOLEAN";
      case RARE -> throw new IllegalStateException("The schema declares its rarity");
    };
  }

  private static String collated(Dice dice, Database database) {
    return switch (database) {
      case H2 -> "VARCHAR_IGNORECASE(8)";
      case POSTGRES -> "VARCHAR(8) COLLATE " + Schema.POSTGRES_COLLATION;
      case MARIADB, MYSQL -> "VARCHAR(8)";
      case SPARK -> "STRING COLLATE UTF8_LCASE";
      case SQLITE -> "VARCHAR(8) COLLATE " + dice.pick("NOCASE", "NOCASE", "RTRIM");
    };
  }
}

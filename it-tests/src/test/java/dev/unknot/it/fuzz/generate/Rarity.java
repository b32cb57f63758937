package dev.unknot.it.fuzz.generate;

import dev.unknot.it.Database;
import java.util.List;
import java.util.stream.Stream;

/**
 * A built-in column type that the other {@link Type}s do not cover. A schema has at most one.
 *
 * @param declarations those that its columns may have; their values can be compared
 * @param literals of which no two are equal
 */
public record Rarity(List<String> declarations, List<String> literals) {
  private static final String TIMES = "TIME '00:00:00'|TIME '09:30:00'|TIME '23:59:59'";
  private static final String MOMENTS =
      "TIMESTAMP '2024-01-31 00:00:00'|TIMESTAMP '2024-01-31 09:30:00'|TIMESTAMP '2023-12-31 23:59:59'";
  private static final String BYTES = "X'61'|X'6162'|X'00'|X'31'";
  private static final String WORDS = "'a'|'b'|'ab'|'1'|''";
  private static final String UUIDS =
      "'00000000-0000-1000-8000-000000000002'|'ffffffff-0000-1000-8000-000000000001'";
  private static final String DOCUMENTS = "'1'|'\"a\"'|'[1, 2]'|'{\"a\": 1}'|'null'";
  private static final String FRACTIONS = "0|0.1|1.1|2|1000000.5";

  private static final List<Rarity> H2 =
      List.of(
          of("TINYINT|SMALLINT", "0|1|2|127|-128"),
          of("BIGINT", "0|1|2|9000000000000000000"),
          typed("REAL", FRACTIONS),
          typed("DECFLOAT", FRACTIONS),
          of("NUMERIC(30)|NUMERIC(25)", "0|1|2|99999999999999999999"),
          of("TIME|TIME(3)", TIMES),
          typed("TIME WITH TIME ZONE", "'09:30:00+02'|'23:00:00-05'"),
          of("TIMESTAMP|TIMESTAMP(0)", MOMENTS),
          typed("TIMESTAMP WITH TIME ZONE", "'2024-01-31 09:30:00+02'|'2023-12-31 23:00:00-05'"),
          of("VARBINARY(4)|VARBINARY", BYTES),
          typed("BINARY(2)", "X'6100'|X'6162'|X'0000'"),
          typed("BLOB", BYTES),
          typed("CLOB", WORDS),
          typed("UUID", UUIDS),
          of("ENUM('low','mid','high')", "'low'|'mid'|'high'"),
          of("JSON", "JSON '1'|JSON '[1,2]'|JSON '{\"a\":1}'"),
          of("INTERVAL DAY", "INTERVAL '1' DAY|INTERVAL '30' DAY|INTERVAL '-2' DAY"),
          typed("INTERVAL YEAR TO MONTH", "'1-2'|'0-0'|'3-11'"),
          of("INT ARRAY", "ARRAY[1]|ARRAY[1, 2]|ARRAY[2]"),
          typed("ROW(x INT, y INT)", "ROW(1, 2)|ROW(2, 1)"),
          typed("GEOMETRY", "'POINT(1 2)'|'POINT(2 1)'"));

  private static final List<Rarity> POSTGRES =
      List.of(
          of("BIGINT", "0|1|2|9000000000000000000"),
          typed("REAL", FRACTIONS + "|'NaN'"),
          typed("MONEY", "0|1.5|2"),
          typed("OID", "0|1|2"),
          typed("NAME", WORDS),
          typed("\"char\"", "'a'|'b'|'1'"),
          of("TIME|TIME(0)", TIMES),
          typed("TIMETZ", "'09:30:00+02'|'23:00:00-05'"),
          of("TIMESTAMP|TIMESTAMP(0)", MOMENTS),
          typed("TIMESTAMPTZ", "'2024-01-31 09:30:00+02'|'2023-12-31 23:00:00-05'|'infinity'"),
          typed("INTERVAL", "'1 day'|'2 months'|'-3 hours'"),
          typed("BYTEA", "'a'|'ab'|''"),
          typed("UUID", UUIDS),
          typed("BIT(3)", "B'000'|B'101'|B'110'"),
          typed("VARBIT", "B'0'|B'101'|B'11'"),
          typed("JSON", DOCUMENTS),
          typed("JSONB", DOCUMENTS),
          typed("JSONPATH", "'$.a'|'$'"),
          typed("XML", "'<a/>'|'b'"),
          typed("INET", "'10.0.0.1'|'10.0.0.0/8'|'::1'"),
          typed("CIDR", "'10.0.0.0/8'|'10.1.0.0/16'"),
          typed("MACADDR", "'08:00:2b:01:02:03'|'00:00:00:00:00:01'"),
          typed("MACADDR8", "'08:00:2b:01:02:03:04:05'|'00:00:00:00:00:00:00:01'"),
          typed("INT[]", "'{}'|'{1}'|'{1,2}'|'{NULL}'"),
          typed("TEXT[]", "'{}'|'{a}'|'{a,b}'"),
          typed("INT4RANGE", "'empty'|'[1,3)'|'[2,5)'"),
          typed("DATERANGE", "'empty'|'[2024-01-01,2024-02-01)'"),
          typed("TSVECTOR", "'a'|'a b'"),
          typed("TSQUERY", "'a'|'a & b'"),
          typed("PG_LSN", "'0/1'|'1/0'"),
          typed("POINT", "'(1,2)'|'(2,1)'"),
          typed("LINE", "'{1,2,3}'|'{2,1,3}'"),
          typed("LSEG", "'(0,0),(1,1)'|'(0,0),(2,2)'"),
          typed("BOX", "'(0,0),(1,4)'|'(0,0),(3,3)'"),
          typed("PATH", "'(0,0),(1,1)'|'(0,0),(1,1),(2,0)'"),
          typed("POLYGON", "'(0,0),(1,1),(1,0)'|'(0,0),(2,2),(2,0)'"),
          typed("CIRCLE", "'<(0,0),1>'|'<(0,0),2>'"));

  private static final List<Rarity> MYSQL =
      List.of(
          of("TINYINT|TINYINT UNSIGNED|MEDIUMINT|TINYINT(1)", "0|1|2|127"),
          of("INT UNSIGNED|BIGINT UNSIGNED|SMALLINT UNSIGNED|INT", "0|1|2|65535"),
          of("BIGINT UNSIGNED", "0|1|2|18000000000000000000"),
          of("BIGINT", "0|1|2|9000000000000000000"),
          of("INT(5) ZEROFILL|INT(5) ZEROFILL|INT UNSIGNED", "0|1|2|42"),
          of("DECIMAL(6,2) ZEROFILL|DECIMAL(6,2) UNSIGNED", "0.00|1.00|1.25"),
          of("FLOAT", FRACTIONS),
          of("FLOAT(10,2)|DOUBLE(12,3)", FRACTIONS),
          of("BIT(8)|BIT(8)|BIT(1)", "0|1"),
          of("BIT(8)|BIT(12)", "0|1|2|49|200"),
          of("YEAR", "2024|1999|2001"),
          of("TIME|TIME(3)", TIMES),
          of("DATETIME|DATETIME(3)", MOMENTS),
          of("TIMESTAMP NULL|TIMESTAMP(3) NULL", MOMENTS),
          of("VARBINARY(4)|VARBINARY(300)", BYTES),
          of("BINARY(2)", "X'6100'|X'6162'|X'0000'"),
          of("TINYBLOB|BLOB|MEDIUMBLOB|LONGBLOB", BYTES),
          of("TINYTEXT|TEXT|MEDIUMTEXT|LONGTEXT|VARCHAR(600)", WORDS),
          of("VARCHAR(8) CHARACTER SET latin1|VARCHAR(8) CHARACTER SET utf8mb3|VARCHAR(8)", WORDS),
          of(
              "ENUM('low','mid','high')|ENUM('low','mid','high')|ENUM('high','low','mid')",
              "'low'|'mid'|'high'"),
          of("ENUM('3','1','2')", "'1'|'2'|'3'"),
          of("SET('z','a','m')", "''|'a'|'z'|'z,m'"),
          of("JSON", DOCUMENTS),
          of("GEOMETRY|POINT", "POINT(1, 2)|POINT(2, 1)"));

  private static final List<Rarity> ONLY_MARIADB =
      List.of(typed("UUID", UUIDS), typed("INET6", "'::1'|'2001:db8::1'"));

  /** A declaration is only a name for an affinity here, and any column takes any value. */
  private static final List<Rarity> SQLITE =
      List.of(
          of("BIGINT|COMPUTED INT|UNSIGNED BIG INT", "0|1|2|9000000000000000000"),
          of("BLOB|CLOB|NUMERIC", BYTES),
          of("INT|NUMERIC|BOOLEAN|DATETIME|", "1|2.5|'a'|X'61'"),
          of("FLOAT|DOUBLE", "0.5|1.25|2.0"),
          of("DATETIME|TIMESTAMP|TEXT", "'2024-01-31 09:30:00'|'2023-12-31 23:59:59'"),
          of("JSON|TEXT", "'[1,2]'|'{\"a\":1}'"));

  private static final List<Rarity> SPARK =
      List.of(of("TINYINT|SMALLINT", "0|1|2|127"), of("TIMESTAMP", MOMENTS), of("BINARY", BYTES));

  public static List<Rarity> all(Database database) {
    return switch (database) {
      case H2 -> H2;
      case POSTGRES -> POSTGRES;
      case MARIADB -> Stream.concat(MYSQL.stream(), ONLY_MARIADB.stream()).toList();
      case MYSQL -> MYSQL;
      case SQLITE -> SQLITE;
      case SPARK -> SPARK;
    };
  }

  static Rarity pick(Dice dice, Database database) {
    return dice.pick(
        database == Database.MARIADB ? (dice.percent(8) ? ONLY_MARIADB : MYSQL) : all(database));
  }

  private static Rarity of(String declarations, String literals) {
    return new Rarity(alternatives(declarations), alternatives(literals));
  }

  private static Rarity typed(String declaration, String values) {
    return new Rarity(
        List.of(declaration),
        alternatives(values).stream()
            .map(it -> "CAST(" + it + " AS " + declaration + ")")
            .toList());
  }

  private static List<String> alternatives(String text) {
    return List.of(text.split("\\|", -1));
  }
}

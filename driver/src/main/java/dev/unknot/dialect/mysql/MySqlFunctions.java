package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Result;
import dev.unknot.dialect.Builtin.Role;
import java.util.Map;
import java.util.Set;

/** The built-in functions of MySQL and MariaDB that return one value and have no effects. */
final class MySqlFunctions {
  static final Map<String, Builtin> BY_NAME =
      new Builtin.Table()
          .scalars("GREATEST LEAST IFNULL", Result.COMMON, Promise.SAFE)
          .scalars(
              "SUBSTRING SUBSTR MID LEFT RIGHT LPAD RPAD REVERSE SUBSTRING_INDEX",
              Result.TEXT,
              Promise.SAFE)
          .scalars(
              "YEAR MONTH DAY QUARTER WEEK HOUR MINUTE SECOND DAYOFMONTH DAYOFWEEK DAYOFYEAR"
                  + " WEEKDAY WEEKOFYEAR YEARWEEK DATEDIFF TO_DAYS",
              Result.SMALL_INTEGER,
              Promise.SAFE,
              Promise.STRICT)
          .scalars("EXTRACT TRUNCATE MOD", Result.NUMBER, Promise.SAFE)
          .scalars(
              "IF ISNULL NOW CURDATE CURTIME UTC_DATE UTC_TIMESTAMP DATE TIME TIMESTAMP"
                  + " DATE_ADD DATE_SUB ADDDATE SUBDATE ADDTIME SUBTIME TIMESTAMPADD TIMESTAMPDIFF"
                  + " TIMEDIFF DATE_FORMAT TIME_FORMAT STR_TO_DATE LAST_DAY DAYNAME MONTHNAME MAKEDATE"
                  + " FROM_DAYS FROM_UNIXTIME UNIX_TIMESTAMP CONVERT_TZ TIME_TO_SEC SEC_TO_TIME LOCATE"
                  + " INSTR FIELD FIND_IN_SET ELT STRCMP FORMAT HEX UNHEX MD5 SHA1 SHA2 CRC32 SOUNDEX"
                  + " BIT_LENGTH BIT_COUNT ORD CONV SQRT LN LOG LOG2 LOG10 CONVERT JSON_VALID",
              Result.UNKNOWN,
              Promise.SAFE)
          .scalars(
              "REPEAT SPACE REGEXP_LIKE REGEXP_REPLACE REGEXP_SUBSTR REGEXP_INSTR JSON_EXTRACT"
                  + " JSON_UNQUOTE JSON_QUOTE JSON_VALUE JSON_CONTAINS JSON_CONTAINS_PATH JSON_LENGTH"
                  + " JSON_TYPE JSON_KEYS JSON_OVERLAPS JSON_SEARCH BIN_TO_UUID UUID_TO_BIN INET_ATON"
                  + " INET_NTOA",
              Result.UNKNOWN)
          .scalars(
              "JSON_OBJECT JSON_ARRAY JSON_SET JSON_INSERT JSON_REPLACE JSON_ARRAY_APPEND",
              Result.UNKNOWN,
              Promise.EMBEDS)
          .scalars(
              "JSON_REMOVE JSON_MERGE_PATCH JSON_MERGE_PRESERVE JSON_DEPTH JSON_PRETTY JSON_QUERY"
                  + " JSON_EXISTS JSON_COMPACT INSERT CHAR QUOTE BIN OCT COT TO_BASE64 FROM_BASE64 SHA"
                  + " MAKETIME MICROSECOND TO_SECONDS PERIOD_ADD PERIOD_DIFF UTC_TIME INET6_ATON INET6_NTOA"
                  + " MAKE_SET NVL NVL2",
              Result.UNKNOWN)
          .add("JSON_TABLE", Role.TABLE, Result.UNKNOWN)
          .add("RAND UUID", Role.RANDOM, Result.UNKNOWN)
          .aggregates(
              "STD STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP",
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .aggregates("BIT_AND BIT_OR BIT_XOR", Result.UNKNOWN, Promise.SAFE)
          // GROUP_CONCAT changes its type and its cut-off when stored, so no empty value is given.
          .add("GROUP_CONCAT", Role.AGGREGATE, Result.UNKNOWN)
          .add("JSON_ARRAYAGG JSON_OBJECTAGG", Role.AGGREGATE, Result.UNKNOWN, Promise.EMBEDS)
          .build();

  /** On MySQL, JSON is a type, and so stays JSON in a derived table. */
  static final Builtin JSON_ARRAYAGG =
      new Builtin(
          Role.AGGREGATE,
          Result.UNKNOWN,
          Set.of(Promise.EMBEDS, Promise.SAFE, Promise.NULL_ON_EMPTY));

  private MySqlFunctions() {}
}

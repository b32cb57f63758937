package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Result;
import dev.unknot.dialect.Builtin.Role;
import java.util.Map;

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
          .add("RAND UUID", Role.RANDOM, Result.UNKNOWN)
          .aggregates(
              "STD STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP",
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .aggregates("BIT_AND BIT_OR BIT_XOR", Result.UNKNOWN, Promise.SAFE)
          // GROUP_CONCAT changes its type and its cut-off when stored, so no empty value is given.
          .add("GROUP_CONCAT JSON_ARRAYAGG JSON_OBJECTAGG", Role.AGGREGATE, Result.UNKNOWN)
          .build();

  private MySqlFunctions() {}
}

package dev.unknot.dialect.spark;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Result;
import dev.unknot.dialect.Builtin.Role;
import java.util.Map;

/** Spark's built-in functions that return one value and have no effects. */
final class SparkFunctions {
  static final Map<String, Builtin> BY_NAME =
      new Builtin.Table()
          .scalars("GREATEST LEAST IFNULL NVL", Result.COMMON, Promise.SAFE)
          .scalars("BTRIM TRANSLATE", Result.TEXT, Promise.SAFE)
          .scalars("NOW CURDATE LOCATE INSTR", Result.UNKNOWN, Promise.SAFE)
          .scalars(
              "YEAR MONTH DAY QUARTER HOUR MINUTE SECOND DAYOFMONTH DAYOFWEEK DAYOFYEAR WEEKOFYEAR",
              Result.SMALL_INTEGER,
              Promise.SAFE,
              Promise.STRICT)
          .scalars("EXTRACT", Result.UNKNOWN, Promise.SAFE_WITH_LITERALS)
          // These can overflow, and the type of a rounded integer is not that of other databases.
          .scalars("ROUND FLOOR CEIL CEILING", Result.UNKNOWN)
          .scalars("LPAD RPAD REPEAT REGEXP_REPLACE REGEXP_EXTRACT INITCAP", Result.TEXT)
          .scalars(
              "IF NVL2 DATE_ADD DATE_SUB ADD_MONTHS MONTHS_BETWEEN DATE_TRUNC TRUNC LAST_DAY"
                  + " DATE_FORMAT TO_DATE TO_TIMESTAMP MAKE_DATE FROM_UNIXTIME PMOD TRY_DIVIDE"
                  + " SPLIT_PART STARTSWITH ENDSWITH CONTAINS",
              Result.UNKNOWN)
          .add("RAND RANDOM RANDN UUID", Role.RANDOM, Result.UNKNOWN)
          .aggregates(
              "BOOL_AND BOOL_OR EVERY BIT_AND BIT_OR BIT_XOR",
              Result.FIRST_ARGUMENT,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .aggregates(
              "STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP MEDIAN",
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .build();

  private SparkFunctions() {}
}

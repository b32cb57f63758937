package dev.unknot.dialect.h2;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Result;
import dev.unknot.dialect.Builtin.Role;
import java.util.Map;

/** H2's built-in functions that return one value and have no effects. */
final class H2Functions {
  static final Map<String, Builtin> BY_NAME =
      new Builtin.Table()
          .scalars("GREATEST LEAST IFNULL NVL", Result.COMMON, Promise.SAFE)
          .scalars("BTRIM TRANSLATE", Result.TEXT, Promise.SAFE)
          .scalars("NOW CURDATE LOCATE INSTR CARDINALITY", Result.UNKNOWN, Promise.SAFE)
          .scalars(
              "YEAR MONTH DAY QUARTER WEEK HOUR MINUTE SECOND DAYOFMONTH DAYOFWEEK DAYOFYEAR"
                  + " DAY_OF_MONTH DAY_OF_WEEK DAY_OF_YEAR ISO_WEEK ISO_YEAR",
              Result.SMALL_INTEGER,
              Promise.SAFE,
              Promise.STRICT)
          .scalars("EXTRACT", Result.NUMBER, Promise.SAFE_WITH_LITERALS)
          .scalars("LPAD RPAD REPEAT REGEXP_REPLACE", Result.TEXT)
          .scalars(
              "DATEADD DATEDIFF TIMESTAMPADD TIMESTAMPDIFF DATE_TRUNC LAST_DAY DAYNAME"
                  + " MONTHNAME FORMATDATETIME PARSEDATETIME TO_CHAR TRUNC TRUNCATE NVL2 DECODE"
                  + " CASEWHEN CHAR CHR SPACE SOUNDEX REGEXP_LIKE REGEXP_SUBSTR BITAND BITOR BITXOR"
                  + " BITNOT LSHIFT RSHIFT BIT_LENGTH HASH RAWTOHEX HEXTORAW ARRAY_GET ARRAY_CONTAINS"
                  + " ARRAY_CAT ARRAY_APPEND ARRAY_SLICE CONVERT",
              Result.UNKNOWN)
          .scalars(
              "JSON_OBJECT JSON_ARRAY INSERT STRINGENCODE QUOTE_IDENT DIFFERENCE ISO_DAY_OF_WEEK"
                  + " COT SINH COSH TANH BITGET BITCOUNT TRIM_ARRAY CURTIME",
              Result.UNKNOWN)
          .add("SYSTEM_RANGE", Role.TABLE, Result.UNKNOWN)
          .add(
              "JSON_ARRAYAGG JSON_OBJECTAGG ANY_VALUE MODE",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY)
          .add("RAND RANDOM RANDOM_UUID UUID", Role.RANDOM, Result.UNKNOWN)
          .aggregates(
              "BOOL_AND BOOL_OR EVERY BIT_AND BIT_OR BIT_AND_AGG BIT_OR_AGG BIT_XOR_AGG",
              Result.FIRST_ARGUMENT,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .aggregates(
              "STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP MEDIAN",
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .add(
              "CORR COVAR_POP COVAR_SAMP PERCENTILE_CONT PERCENTILE_DISC",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.ORDER_FREE)
          .add(
              "LISTAGG STRING_AGG GROUP_CONCAT ARRAY_AGG",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .build();

  private H2Functions() {}
}

package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Result;
import dev.unknot.dialect.Builtin.Role;
import java.util.Map;

/** PostgreSQL's built-in functions that return one value and have no effects. */
final class PostgresFunctions {
  static final Map<String, Builtin> BY_NAME =
      new Builtin.Table()
          .scalars("GREATEST LEAST", Result.COMMON, Promise.SAFE)
          .scalars("BTRIM INITCAP REVERSE TRANSLATE", Result.TEXT, Promise.SAFE, Promise.STRICT)
          .scalars(
              "MD5 STRPOS STARTS_WITH NOW CARDINALITY ARRAY_LENGTH NUM_NULLS NUM_NONNULLS"
                  + " TRANSACTION_TIMESTAMP STATEMENT_TIMESTAMP TO_JSON TO_JSONB JSONB_TYPEOF"
                  + " JSON_TYPEOF ARRAY_TO_STRING STRING_TO_ARRAY",
              Result.UNKNOWN,
              Promise.SAFE)
          .scalars("EXTRACT", Result.NUMBER, Promise.SAFE_WITH_LITERALS)
          .scalars("TRUNC", Result.NUMBER, Promise.SAFE_WITH_LITERALS)
          .scalars("SPLIT_PART LPAD RPAD REPEAT REGEXP_REPLACE OVERLAY", Result.TEXT)
          .scalars(
              "DATE_TRUNC DATE_PART DATE_BIN DATE AGE TO_CHAR TO_DATE TO_TIMESTAMP TO_NUMBER"
                  + " MAKE_DATE MAKE_TIME MAKE_TIMESTAMP MAKE_INTERVAL TIMEZONE JUSTIFY_DAYS"
                  + " JUSTIFY_HOURS JUSTIFY_INTERVAL ISFINITE CHR FORMAT ENCODE DECODE TO_HEX SHA256"
                  + " QUOTE_IDENT QUOTE_LITERAL REGEXP_MATCH REGEXP_LIKE REGEXP_COUNT REGEXP_SUBSTR"
                  + " REGEXP_SPLIT_TO_ARRAY DIV CBRT GCD LCM WIDTH_BUCKET BIT_LENGTH ARRAY_APPEND"
                  + " ARRAY_PREPEND ARRAY_CAT ARRAY_POSITION ARRAY_REMOVE ARRAY_LOWER ARRAY_UPPER"
                  + " JSON_BUILD_OBJECT JSON_BUILD_ARRAY JSONB_BUILD_OBJECT JSONB_BUILD_ARRAY"
                  + " JSON_EXTRACT_PATH JSON_EXTRACT_PATH_TEXT JSONB_EXTRACT_PATH"
                  + " JSONB_EXTRACT_PATH_TEXT JSON_ARRAY_LENGTH JSONB_ARRAY_LENGTH JSONB_SET"
                  + " JSONB_EXISTS JSONB_PATH_EXISTS JSONB_PATH_QUERY_FIRST JSONB_STRIP_NULLS"
                  + " ARRAY_TO_JSON TO_TSVECTOR TO_TSQUERY PLAINTO_TSQUERY WEBSEARCH_TO_TSQUERY"
                  + " TS_RANK DATERANGE TSRANGE TSTZRANGE INT4RANGE INT8RANGE NUMRANGE",
              Result.UNKNOWN)
          .add("RANDOM GEN_RANDOM_UUID CLOCK_TIMESTAMP", Role.RANDOM, Result.UNKNOWN)
          .aggregates(
              "BOOL_AND BOOL_OR EVERY BIT_AND BIT_OR BIT_XOR",
              Result.FIRST_ARGUMENT,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .aggregates(
              "STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP",
              Result.NUMBER,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .add(
              "CORR COVAR_POP COVAR_SAMP REGR_SLOPE REGR_INTERCEPT REGR_R2 PERCENTILE_CONT"
                  + " PERCENTILE_DISC MODE",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.ORDER_FREE)
          .add(
              "STRING_AGG ARRAY_AGG JSON_AGG JSONB_AGG",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .add(
              "JSON_OBJECT_AGG JSONB_OBJECT_AGG",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY)
          .build();

  private PostgresFunctions() {}
}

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
                  + " JUSTIFY_HOURS JUSTIFY_INTERVAL CHR FORMAT ENCODE DECODE SHA256"
                  + " REGEXP_MATCH REGEXP_LIKE REGEXP_COUNT REGEXP_SUBSTR"
                  + " REGEXP_SPLIT_TO_ARRAY DIV CBRT GCD LCM WIDTH_BUCKET BIT_LENGTH ARRAY_APPEND"
                  + " ARRAY_PREPEND ARRAY_CAT ARRAY_POSITION ARRAY_REMOVE"
                  + " JSON_BUILD_OBJECT JSONB_BUILD_OBJECT"
                  + ""
                  + " JSON_ARRAY_LENGTH JSONB_ARRAY_LENGTH JSONB_SET"
                  + " JSONB_PATH_EXISTS JSONB_PATH_QUERY_FIRST"
                  + " TO_TSVECTOR TO_TSQUERY PLAINTO_TSQUERY WEBSEARCH_TO_TSQUERY"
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
              Promise.SAFE,
              Promise.SORTABLE)
          .add(
              "JSON_OBJECT_AGG JSONB_OBJECT_AGG XMLAGG",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SORTABLE)
          .add(
              "JSON_ARRAYAGG JSON_OBJECTAGG ANY_VALUE",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY)
          .add(
              "REGR_AVGX REGR_AVGY REGR_SXX REGR_SXY REGR_SYY RANGE_AGG",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.ORDER_FREE)
          .add(
              "REGR_COUNT", Role.AGGREGATE, Result.COUNT, Promise.ZERO_ON_EMPTY, Promise.ORDER_FREE)
          .add(
              "UNNEST STRING_TO_TABLE GENERATE_SUBSCRIPTS",
              Role.TABLE,
              Result.UNKNOWN,
              Promise.SAFE)
          .add(
              "GENERATE_SERIES REGEXP_SPLIT_TO_TABLE REGEXP_MATCHES JSON_ARRAY_ELEMENTS"
                  + " JSONB_ARRAY_ELEMENTS JSON_ARRAY_ELEMENTS_TEXT JSONB_ARRAY_ELEMENTS_TEXT JSON_EACH"
                  + " JSONB_EACH JSON_EACH_TEXT JSONB_EACH_TEXT JSON_OBJECT_KEYS JSONB_OBJECT_KEYS"
                  + " JSONB_PATH_QUERY JSON_TO_RECORD JSONB_TO_RECORD JSON_TO_RECORDSET JSONB_TO_RECORDSET",
              Role.TABLE,
              Result.UNKNOWN)
          .scalars(
              "ROW_TO_JSON JSON_BUILD_ARRAY JSONB_BUILD_ARRAY ARRAY_TO_JSON JSON_EXTRACT_PATH"
                  + " JSON_EXTRACT_PATH_TEXT JSONB_EXTRACT_PATH JSONB_EXTRACT_PATH_TEXT JSONB_EXISTS"
                  + " JSONB_EXISTS_ANY JSONB_EXISTS_ALL JSONB_CONTAINS JSON_STRIP_NULLS JSONB_STRIP_NULLS"
                  + " JSONB_PRETTY ARRAY_LOWER ARRAY_UPPER ARRAY_NDIMS ARRAY_DIMS QUOTE_IDENT QUOTE_LITERAL"
                  + " QUOTE_NULLABLE TO_HEX ISFINITE ISEMPTY PG_TYPEOF CURRENT_DATABASE",
              Result.UNKNOWN,
              Promise.SAFE)
          .scalars(
              "ARRAY_REPLACE ARRAY_POSITIONS ARRAY_FILL TRIM_ARRAY JSON_OBJECT JSONB_OBJECT JSON_ARRAY"
                  + " JSON_VALUE JSON_QUERY JSON_EXISTS JSONB_INSERT JSONB_SET_LAX JSONB_PATH_MATCH"
                  + " JSONB_PATH_QUERY_ARRAY REGEXP_INSTR NORMALIZE TO_ASCII UNISTR CONVERT_FROM CONVERT_TO"
                  + " SHA224 SHA384 SHA512 GET_BIT GET_BYTE BIT_COUNT HASHTEXT FACTORIAL SCALE MIN_SCALE"
                  + " TRIM_SCALE COT SINH COSH TANH ASINH ACOSH ATANH SIND COSD TAND ASIND ACOSD ATAND ATAN2D"
                  + " MAKE_TIMESTAMPTZ DATE_ADD DATE_SUBTRACT PHRASETO_TSQUERY TS_RANK_CD TS_HEADLINE"
                  + " SETWEIGHT LOWER_INC UPPER_INC LOWER_INF UPPER_INF RANGE_MERGE HOST NETWORK MASKLEN"
                  + " POINT PG_SIZE_PRETTY CURRENT_SETTING TEXT INT4 INT8 FLOAT8",
              Result.UNKNOWN)
          .build();

  private PostgresFunctions() {}
}

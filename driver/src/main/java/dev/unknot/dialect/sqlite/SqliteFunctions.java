package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Result;
import dev.unknot.dialect.Builtin.Role;
import java.util.Map;
import java.util.Set;

/** SQLite's built-in functions that have no effects. */
final class SqliteFunctions {
  /** MIN and MAX with several arguments. */
  static final Builtin EXTREME = new Builtin(Role.SCALAR, Result.COMMON, Set.of(Promise.SAFE));

  static final Map<String, Builtin> BY_NAME =
      new Builtin.Table()
          .scalars("IFNULL", Result.COMMON, Promise.SAFE)
          .scalars("UNICODE INSTR", Result.SMALL_INTEGER, Promise.SAFE)
          .scalars("SUBSTR SUBSTRING", Result.TEXT, Promise.SAFE)
          .scalars(
              "IIF IF TYPEOF HEX QUOTE CHAR PRINTF FORMAT DATE TIME DATETIME"
                  + " JULIANDAY UNIXEPOCH STRFTIME TIMEDIFF ROUND TRUNC MOD JSON_VALID",
              Result.UNKNOWN,
              Promise.SAFE)
          .scalars("JSON_EXTRACT JSON_TYPE JSON_ARRAY_LENGTH", Result.UNKNOWN)
          .scalars(
              "JSON JSON_REMOVE JSON_PATCH LIKE GLOB UNHEX LOG2 SINH COSH TANH", Result.UNKNOWN)
          .scalars(
              "JSON_OBJECT JSON_ARRAY JSON_SET JSON_INSERT JSON_REPLACE JSON_QUOTE",
              Result.UNKNOWN,
              Promise.EMBEDS)
          .add("JSON_GROUP_ARRAY JSON_GROUP_OBJECT", Role.AGGREGATE, Result.UNKNOWN, Promise.EMBEDS)
          .add("JSON_EACH JSON_TREE", Role.TABLE, Result.UNKNOWN)
          .add("RANDOM", Role.RANDOM, Result.UNKNOWN)
          .aggregates("TOTAL", Result.UNKNOWN, Promise.SAFE, Promise.ZERO_ON_EMPTY)
          .add(
              "GROUP_CONCAT STRING_AGG",
              Role.AGGREGATE,
              Result.UNKNOWN,
              Promise.NULL_ON_EMPTY,
              Promise.SAFE)
          .build();

  private SqliteFunctions() {}
}

package dev.unknot.dialect;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is certain about a function. */
public record Builtin(Role role, Result result, Set<Promise> promises) {
  /** A user's function that is stable within a statement, and of which no more is known. */
  public static final Builtin STABLE =
      new Builtin(Role.SCALAR, Result.UNKNOWN, Set.of(Promise.USER_DEFINED));

  /** The same for one that gives rows. */
  public static final Builtin STABLE_TABLE =
      new Builtin(Role.TABLE, Result.UNKNOWN, Set.of(Promise.USER_DEFINED));

  /** Tells which keys a grouping set leaves out. */
  public static final Builtin GROUPING =
      new Builtin(Role.AGGREGATE, Result.SMALL_INTEGER, Set.of(Promise.SAFE, Promise.ORDER_FREE));

  /** Where a function may stand. */
  public enum Role {
    SCALAR,
    /** A scalar without effects that gives another value each time. */
    RANDOM,
    AGGREGATE,
    WINDOW,
    /** It gives rows, and has no effects. */
    TABLE
  }

  /** How the type of the result follows from the arguments. */
  public enum Result {
    UNKNOWN,
    FIRST_ARGUMENT,
    COMMON,
    /** Text in the collation of the first argument. */
    TEXT,
    SMALL_INTEGER,
    /** Some exact number if the first argument is one. */
    NUMBER,
    COUNT,
    SUM,
    /** See {@link Dialect#fingerprint}. */
    FINGERPRINT
  }

  /** A guarantee. */
  public enum Promise {
    /** No value of a fitting type makes it fail. */
    SAFE,
    /** It is safe if all arguments but the first are literals that are not negative. */
    SAFE_WITH_LITERALS,
    /** It is a user's, so that its name says nothing. */
    USER_DEFINED,
    /** NULL in any argument gives NULL. */
    STRICT,
    /** An aggregate that ignores rows where its first argument is NULL. */
    SKIPS_NULLS,
    NULL_ON_EMPTY,
    ZERO_ON_EMPTY,
    /** An aggregate that takes ORDER BY after its arguments, and sorts its DISTINCT values. */
    SORTABLE,
    /** It builds JSON, and spells an argument by how that was computed, not only by its type. */
    EMBEDS,
    /** The result does not depend on the order of the rows, or of their ties in a window. */
    ORDER_FREE
  }

  public boolean promises(Promise promise) {
    return promises.contains(promise);
  }

  /** A table of functions by name, starting with those that all dialects agree on. */
  public static final class Table {
    private final Map<String, Builtin> functions = new HashMap<>();

    public Table() {
      scalars("COALESCE", Result.COMMON, Promise.SAFE);
      scalars("NULLIF", Result.FIRST_ARGUMENT, Promise.SAFE);
      scalars("UPPER LOWER UCASE LCASE", Result.TEXT, Promise.SAFE, Promise.STRICT);
      scalars("TRIM LTRIM RTRIM REPLACE", Result.TEXT, Promise.SAFE);
      scalars("SUBSTRING SUBSTR LEFT RIGHT", Result.TEXT, Promise.SAFE_WITH_LITERALS);
      scalars(
          "LENGTH CHAR_LENGTH CHARACTER_LENGTH OCTET_LENGTH",
          Result.SMALL_INTEGER,
          Promise.SAFE,
          Promise.STRICT);
      scalars("CONCAT CONCAT_WS SIGN", Result.UNKNOWN, Promise.SAFE);
      scalars("ASCII POSITION", Result.SMALL_INTEGER, Promise.SAFE);
      scalars("ABS", Result.FIRST_ARGUMENT, Promise.STRICT);
      scalars("ROUND FLOOR CEIL CEILING", Result.NUMBER, Promise.SAFE_WITH_LITERALS);
      scalars(
          "MOD POWER POW SQRT EXP LN LOG LOG10 PI SIN COS TAN ASIN ACOS ATAN ATAN2 DEGREES RADIANS",
          Result.UNKNOWN);
      aggregates("COUNT", Result.COUNT, Promise.ZERO_ON_EMPTY, Promise.SAFE);
      aggregates("MIN MAX", Result.FIRST_ARGUMENT, Promise.NULL_ON_EMPTY, Promise.SAFE);
      aggregates("SUM", Result.SUM, Promise.NULL_ON_EMPTY, Promise.SAFE);
      aggregates("AVG", Result.NUMBER, Promise.NULL_ON_EMPTY, Promise.SAFE);
      add("RANK DENSE_RANK", Role.WINDOW, Result.COUNT, Promise.SAFE, Promise.ORDER_FREE);
      add("PERCENT_RANK CUME_DIST", Role.WINDOW, Result.UNKNOWN, Promise.SAFE, Promise.ORDER_FREE);
      add("ROW_NUMBER", Role.WINDOW, Result.COUNT, Promise.SAFE);
      add("FIRST_VALUE LAST_VALUE", Role.WINDOW, Result.FIRST_ARGUMENT, Promise.SAFE);
      add("LAG LEAD NTH_VALUE NTILE", Role.WINDOW, Result.UNKNOWN, Promise.SAFE_WITH_LITERALS);
    }

    public Table scalars(String names, Result result, Promise... promises) {
      return add(names, Role.SCALAR, result, promises);
    }

    /** Aggregates that skip NULL and do not depend on the order of rows. */
    public Table aggregates(String names, Result result, Promise... promises) {
      Set<Promise> all = EnumSet.of(Promise.SKIPS_NULLS, Promise.ORDER_FREE);
      all.addAll(List.of(promises));
      return add(names, Role.AGGREGATE, result, all.toArray(new Promise[0]));
    }

    /** Adds or replaces the functions in a list of names separated by blanks. */
    public Table add(String names, Role role, Result result, Promise... promises) {
      Builtin builtin = new Builtin(role, result, Set.of(promises));
      for (String name : names.split(" ", -1)) {
        functions.put(name, builtin);
      }
      return this;
    }

    public Map<String, Builtin> build() {
      return Map.copyOf(functions);
    }
  }
}

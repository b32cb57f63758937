package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MySQL 8.0.31 and later, and MariaDB 10.6 and later.
 *
 * @param sqlMode the session's sql_mode, in upper case
 * @param caseSensitiveTables whether lower_case_table_names is 0
 */
public record MySqlDialect(boolean mariaDb, Set<String> sqlMode, boolean caseSensitiveTables)
    implements Dialect {
  private static final Set<Trait> TRAITS =
      EnumSet.of(
          Trait.HASH_COMMENTS,
          Trait.BACKTICK_NAMES,
          Trait.INTERVAL_EXPRESSIONS,
          Trait.DUAL,
          Trait.FRAGILE_SETS_IN_HAVING,
          Trait.FRAGILE_CONSTANT_COLUMNS,
          Trait.SYMBOLIC_LOGIC,
          Trait.CONVERT_CASTS,
          Trait.OPTIONAL_ON,
          Trait.USING_KEEPS_QUALIFIED,
          Trait.ANCHORED_RECURSIVE_TYPES,
          Trait.EXACT_AVERAGES,
          Trait.ALIASES_IN_EXPRESSIONS,
          Trait.HAVING_FILTERS_ROWS,
          Trait.HIDDEN_DIGITS,
          Trait.LENIENT,
          Trait.PLAIN_QUANTIFIED_SUBQUERIES,
          Trait.ZERO_DATES,
          Trait.INDEXES_DERIVED_TABLES,
          Trait.PUSHES_FILTERS,
          Trait.CLUSTERED_TABLES,
          Trait.SEMI_JOINS);

  @Override
  public String name() {
    return mariaDb ? "MariaDB" : "MySQL";
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case BACKSLASH_ESCAPES -> !sqlMode.contains("NO_BACKSLASH_ESCAPES");
      case DOUBLE_QUOTED_STRINGS -> !sqlMode.contains("ANSI_QUOTES");
      case PIPES_MEAN_OR -> !sqlMode.contains("PIPES_AS_CONCAT");
      case LATERAL,
          CORRELATED_DERIVED_TABLES,
          SHARES_CTES,
          HASH_JOINS,
          ANTI_JOINS,
          ROUNDS_QUOTIENTS,
          FRAGILE_SHARED_SETS,
          MISSORTS_SHARED_CTES,
          MISREADS_NULLS_IN_SETS,
          INEXACT_LOOKUPS,
          FRAGILE_SUBQUERIES_IN_ON,
          RETYPES_STORED_INTEGERS,
          UNPADDED_BRANCHES,
          SEPARATE_WINDOWS,
          COMPARES_LOCAL_TIMES,
          PREFERS_LOOKUPS ->
          !mariaDb;
      case CACHES_SUBQUERIES,
          SPLITS_DERIVED_TABLES,
          MISSPLITS_JOINS,
          MISREADS_FRESH_AGGREGATES,
          MISFILTERS_WINDOWS,
          MISPLACES_NESTED_AGGREGATES,
          ROLLUP_ENDS_BLOCK,
          SORTS_GROUPS ->
          mariaDb;
      default -> TRAITS.contains(trait);
    };
  }

  @Override
  public @Nullable String obstacle() {
    for (String mode :
        List.of(
            "HIGH_NOT_PRECEDENCE",
            "ORACLE",
            "MSSQL",
            "EMPTY_STRING_IS_NULL",
            "PAD_CHAR_TO_FULL_LENGTH")) {
      if (sqlMode.contains(mode)) {
        return "sql_mode " + mode + " is not supported";
      }
    }
    return null;
  }

  @Override
  public String fold(String identifier, boolean quoted) {
    return identifier;
  }

  @Override
  public String columnKey(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public String tableKey(String name) {
    return caseSensitiveTables ? name : columnKey(name);
  }

  @Override
  public String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  public int precedence(String operator) {
    return switch (operator) {
      case "|" -> 8;
      case "&" -> 9;
      case "<<", ">>" -> 10;
      case "+", "-" -> 11;
      case "*", "/", "%", "DIV", "MOD" -> 12;
      case "^" -> 13;
      case "||" -> has(Trait.PIPES_MEAN_OR) ? 0 : 14;
      case "->", "->>" -> mariaDb ? 0 : 18;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return MySqlFunctions.BY_NAME.get(name);
  }

  @Override
  public String nullSafeEquals() {
    return "<=>";
  }

  @Override
  public String bigIntegerType() {
    return "SIGNED";
  }

  @Override
  public int decimalDigits() {
    return 65;
  }

  @Override
  public List<String> fingerprint() {
    return List.of("CAST(", " AS BINARY)");
  }

  /** Here, a division by zero is no error. */
  @Override
  public List<String> raising() {
    return List.of("9223372036854775807 + ", " IS NULL");
  }

  @Override
  public Speeds speeds() {
    return new Speeds(6, 3, 2, 8, 4, mariaDb ? 0 : 6, 0.08, 300);
  }
}

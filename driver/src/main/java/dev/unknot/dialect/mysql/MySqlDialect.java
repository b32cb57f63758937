package dev.unknot.dialect.mysql;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Capabilities;
import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Capabilities.Paging;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Execution;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.dialect.Grammar;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Semantics;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.dialect.Version;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB.
 *
 * @param sqlMode the session's sql_mode, in upper case
 * @param caseSensitiveTables whether lower_case_table_names is 0
 * @param quotientDigits the session's div_precision_increment
 */
public record MySqlDialect(
    boolean mariaDb,
    Version version,
    Grammar grammar,
    Set<String> sqlMode,
    boolean caseSensitiveTables,
    int quotientDigits)
    implements Dialect {
  private static final Semantics MYSQL_SEMANTICS =
      new Semantics(
          Errors.LENIENT,
          EnumSet.of(
              Meaning.HIDDEN_DIGITS,
              Meaning.ZERO_DATES,
              Meaning.RETYPES_STORED_TEXTS,
              Meaning.ROUNDS_QUOTIENTS,
              Meaning.STORES_ZERO_DAYS_AS_NULL,
              Meaning.JSON_IS_A_TYPE,
              Meaning.RETYPES_STORED_INTEGERS,
              Meaning.UNPADDED_BRANCHES,
              Meaning.COMPARES_LOCAL_TIMES,
              Meaning.EXACT_AVERAGES,
              Meaning.ANCHORED_RECURSIVE_TYPES),
          /* decimalDigits= */ 65);

  private static final Capabilities MYSQL_CAPABILITIES =
      new Capabilities(
          Correlation.LATERAL,
          Paging.OFFSET_AFTER_LIMIT,
          EnumSet.of(Feature.PLAIN_QUANTIFIED_SUBQUERIES, Feature.DUAL));

  private static final Execution MYSQL_EXECUTION =
      new Execution(
          Unnesting.ANTI_JOINS,
          EnumSet.of(
              Strategy.SHARES_CTES,
              Strategy.HASH_JOINS,
              Strategy.INDEXES_DERIVED_TABLES,
              Strategy.CLUSTERED_TABLES,
              Strategy.TESTS_IN_WRITTEN_ORDER,
              Strategy.SEPARATE_WINDOWS,
              Strategy.UNITES_INDEXES,
              Strategy.MERGES_DERIVED_TABLES,
              Strategy.DEAR_NESTED_SUBQUERIES),
          new Execution.Speeds(6, 3, 2, 8, 4, 6, 0.08, 300));

  private static final Semantics MARIADB_SEMANTICS =
      new Semantics(
          Errors.LENIENT,
          EnumSet.of(
              Meaning.HIDDEN_DIGITS,
              Meaning.ZERO_DATES,
              Meaning.RETYPES_STORED_TEXTS,
              Meaning.EXACT_AVERAGES,
              Meaning.ANCHORED_RECURSIVE_TYPES),

          /* decimalDigits= */ 65);

  private static final Capabilities MARIADB_CAPABILITIES =
      new Capabilities(
          Correlation.NONE,
          Paging.OFFSET_AFTER_LIMIT,
          EnumSet.of(
              Feature.PLAIN_QUANTIFIED_SUBQUERIES,
              Feature.ROLLUP_ENDS_BLOCK,
              Feature.LIMITS_ROWS_EXAMINED,
              Feature.DUAL));

  private static final Execution MARIADB_EXECUTION =
      new Execution(
          Unnesting.SEMI_JOINS,
          EnumSet.of(
              Strategy.INDEXES_DERIVED_TABLES,
              Strategy.CACHES_SUBQUERIES,
              Strategy.SPLITS_DERIVED_TABLES,
              Strategy.BUDGETS_CHANGE_PLANS,
              Strategy.CLUSTERED_TABLES,
              Strategy.TESTS_IN_WRITTEN_ORDER,
              Strategy.SORTS_GROUPS,
              Strategy.UNITES_INDEXES,
              Strategy.MERGES_DERIVED_TABLES),
          new Execution.Speeds(6, 3, 2, 8, 4, 0, 0.08, 300));

  MySqlDialect(
      boolean mariaDb,
      Version version,
      Set<String> sqlMode,
      boolean caseSensitiveTables,
      int quotientDigits) {
    this(mariaDb, version, grammar(sqlMode), sqlMode, caseSensitiveTables, quotientDigits);
  }

  private static Grammar grammar(Set<String> sqlMode) {
    Set<Syntax> syntax =
        EnumSet.of(
            Syntax.SYMBOLIC_LOGIC,
            Syntax.CONVERT_CASTS,
            Syntax.KEYWORDS_AFTER_DOTS,
            Syntax.FULL_IS_A_NAME,
            Syntax.NESTED_LIMITS,
            Syntax.OPTIONAL_ON,
            Syntax.INTERVAL_EXPRESSIONS);
    if (!sqlMode.contains("PIPES_AS_CONCAT")) {
      syntax.add(Syntax.PIPES_MEAN_OR);
    }
    return new Grammar(
        MySqlReading.lexing(sqlMode),
        syntax,
        EnumSet.of(
            Scoping.ALIASES_IN_EXPRESSIONS,
            Scoping.HAVING_FILTERS_ROWS,
            Scoping.KEYS_PREFER_COLUMNS),
        new Grammar.Using(
            Grammar.Place.FIRST_IF_SINGLE, /* keepsQualified= */ true, /* converts= */ false),
        Grammar.ANY_LENGTH);
  }

  @Override
  public Product product() {
    return mariaDb ? Product.MARIADB : Product.MYSQL;
  }

  @Override
  public Semantics semantics() {
    return mariaDb ? MARIADB_SEMANTICS : MYSQL_SEMANTICS;
  }

  @Override
  public Capabilities capabilities() {
    return mariaDb ? MARIADB_CAPABILITIES : MYSQL_CAPABILITIES;
  }

  @Override
  public Execution execution() {
    return mariaDb ? MARIADB_EXECUTION : MYSQL_EXECUTION;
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
      case "||" -> has(Syntax.PIPES_MEAN_OR) ? 0 : 14;
      case "->", "->>" -> mariaDb ? 0 : 18;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return name.equals("JSON_ARRAYAGG") && has(Meaning.JSON_IS_A_TYPE)
        ? MySqlFunctions.JSON_ARRAYAGG
        : MySqlFunctions.BY_NAME.get(name);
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
  public List<String> fingerprint(SqlType type) {
    // The text of a rounded float can outgrow its declared length, and is cut where it is stored.
    return type.family() == SqlType.Family.FLOAT
        ? List.of("CAST((", ") * 1e0 AS BINARY)")
        : List.of("CAST(", " AS BINARY)");
  }

  /** Here, a division by zero is no error. */
  @Override
  public List<String> raising() {
    return List.of("9223372036854775807 + ", " IS NULL");
  }
}

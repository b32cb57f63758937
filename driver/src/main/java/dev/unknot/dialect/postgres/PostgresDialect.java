package dev.unknot.dialect.postgres;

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
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Identifiers;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Reading;
import dev.unknot.dialect.Semantics;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.dialect.Version;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL.
 *
 * @param standardStrings standard_conforming_strings
 */
public record PostgresDialect(Version version, boolean standardStrings) implements Dialect {
  private static final Grammar GRAMMAR = grammar(PostgresReading.LEXING);

  private static final Grammar GRAMMAR_WITH_BACKSLASH_ESCAPES =
      grammar(Reading.plus(PostgresReading.LEXING, Lexing.BACKSLASH_ESCAPES, true));

  private static final Semantics SEMANTICS =
      new Semantics(
          Errors.STRICT,
          EnumSet.of(
              Meaning.TYPED_MARKERS,
              Meaning.EAGER_OPERANDS,
              Meaning.TEXT_IS_NOT_VARCHAR,
              Meaning.EXACT_AVERAGES,
              Meaning.AVERAGE_DIGITS_VARY,
              Meaning.DECIMAL_EXTRACT,
              Meaning.JSON_IS_A_TYPE,
              Meaning.KEEPS_DERIVED_ORDER,
              Meaning.DAY_ARITHMETIC,
              Meaning.DATES_WIDEN,
              Meaning.SAFE_DOCUMENT_OPERATORS,
              Meaning.ANCHORED_RECURSIVE_TYPES),
          /* decimalDigits= */ -1);

  private static final Capabilities CAPABILITIES =
      new Capabilities(
          Correlation.LATERAL,
          Paging.BARE_OFFSET,
          EnumSet.of(
              Feature.FILTER_CLAUSE,
              Feature.MATERIALIZED_KEYWORD,
              Feature.HASHES_ARRAYS,
              Feature.FULL_JOINS_NEED_KEYS));

  private static final Execution EXECUTION =
      new Execution(
          Unnesting.HASHES_EXISTS,
          EnumSet.of(
              Strategy.SHARES_CTES,
              Strategy.HASH_JOINS,
              Strategy.INDEXES_DERIVED_TABLES,
              Strategy.RESCANS_NOT_IN,
              Strategy.UNITES_INDEXES,
              Strategy.SORTS_FOR_DISTINCT_AGGREGATES,
              Strategy.MERGES_DERIVED_TABLES,
              Strategy.SKIPS_BY_RECURSION,
              Strategy.DEAR_NESTED_SUBQUERIES),
          new Execution.Speeds(12, 3, 2, 5, 3, 0, 0.08, 130));

  private static Grammar grammar(Set<Lexing> lexing) {
    return new Grammar(
        lexing,
        Set.of(),
        EnumSet.of(Scoping.DERIVES_NAMES),
        new Grammar.Using(Grammar.Place.FIRST, /* keepsQualified= */ true, /* converts= */ true),
        /* longestName= */ 63);
  }

  @Override
  public Product product() {
    return Product.POSTGRES;
  }

  @Override
  public Grammar grammar() {
    return standardStrings ? GRAMMAR : GRAMMAR_WITH_BACKSLASH_ESCAPES;
  }

  @Override
  public Semantics semantics() {
    return SEMANTICS;
  }

  @Override
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public Execution execution() {
    return EXECUTION;
  }

  @Override
  public String fold(String identifier, boolean quoted) {
    return quoted ? identifier : Identifiers.asciiLowerCase(identifier);
  }

  @Override
  public String columnKey(String name) {
    return name;
  }

  @Override
  public int precedence(String operator) {
    return switch (operator) {
      case "+", "-" -> 11;
      case "*", "/", "%" -> 12;
      case "^" -> 13;
      case "||",
          "->",
          "->>",
          "#>",
          "#>>",
          "@>",
          "<@",
          "&&",
          "?",
          "?|",
          "?&",
          "??",
          "??|",
          "??&",
          "~",
          "~*",
          "!~",
          "!~*",
          "~~",
          "~~*",
          "!~~",
          "!~~*",
          "&",
          "|",
          "#",
          "<<",
          ">>",
          "@@",
          "@?",
          "@??",
          "#-",
          "^@",
          "-|-",
          "&<",
          "&>",
          "<<=",
          ">>=" ->
          9;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return PostgresFunctions.BY_NAME.get(name);
  }

  @Override
  public String builtInSchema() {
    return "pg_catalog";
  }

  @Override
  public List<String> fingerprint(SqlType type) {
    return List.of("(CAST(", " AS text) COLLATE \"C\")");
  }

  /** Other bases and underscores are accepted from version 16 on. */
  @Override
  public List<String> spellsInteger() {
    String digits = "([0-9](_?[0-9])*|0x(_?[0-9a-f])+|0o(_?[0-7])+|0b(_?[01])+)";
    return List.of("(", " COLLATE \"C\") ~* '^[[:space:]]*[-+]?" + digits + "[[:space:]]*$'");
  }
}

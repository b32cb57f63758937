package dev.unknot.dialect.sqlite;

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
import dev.unknot.dialect.Identifiers;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Semantics;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.dialect.Version;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQLite. */
public record SqliteDialect(Version version) implements Dialect {
  private static final Grammar GRAMMAR =
      new Grammar(
          SqliteReading.LEXING,
          EnumSet.of(Syntax.COMMAS_ARE_JOINS, Syntax.FLAT_PRECEDENCE, Syntax.IS_COMPARES),
          EnumSet.of(Scoping.ALIASES_IN_EXPRESSIONS, Scoping.IMPLICIT_RECURSION),
          new Grammar.Using(Grammar.Place.KEPT, /* keepsQualified= */ false, /* converts= */ false),
          Grammar.ANY_LENGTH);

  private static final Semantics SEMANTICS =
      new Semantics(
          Errors.LENIENT,
          EnumSet.of(Meaning.AFFINITY, Meaning.FIRST_ROW_SCALARS, Meaning.EXACT_AVERAGES),
          /* decimalDigits= */ -1);

  private static final Capabilities CAPABILITIES =
      new Capabilities(
          Correlation.IN_DERIVED_TABLES,
          Paging.OFFSET_AFTER_LIMIT,
          EnumSet.of(Feature.FILTER_CLAUSE, Feature.MATERIALIZED_KEYWORD));

  private static final Execution EXECUTION =
      new Execution(
          Unnesting.NONE,
          EnumSet.of(
              Strategy.SHARES_CTES,
              Strategy.HASH_JOINS,
              Strategy.INDEXES_DERIVED_TABLES,
              Strategy.AUTOMATIC_INDEXES,
              Strategy.CROSS_JOIN_PINS_ORDER,
              Strategy.SORTS_GROUPS,
              Strategy.WALKS_GROUPS,
              Strategy.STORES_NESTED_JOINS,
              Strategy.PROJECTS_BEFORE_SORTING,
              Strategy.UNITES_INDEXES,
              Strategy.MERGES_DERIVED_TABLES),
          new Execution.Speeds(6, 4, 5, 14, 2, 0, 0.08, 100));

  @Override
  public Product product() {
    return Product.SQLITE;
  }

  @Override
  public Grammar grammar() {
    return GRAMMAR;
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
    return identifier;
  }

  @Override
  public String columnKey(String name) {
    return Identifiers.asciiLowerCase(name);
  }

  @Override
  public int precedence(String operator) {
    return switch (operator) {
      case "&", "|", "<<", ">>" -> 9;
      case "+", "-" -> 11;
      case "*", "/", "%" -> 12;
      case "||", "->", "->>" -> 13;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return arguments > 1 && (name.equals("MIN") || name.equals("MAX"))
        ? SqliteFunctions.EXTREME
        : SqliteFunctions.BY_NAME.get(name);
  }

  @Override
  public String nullSafeEquals() {
    return "IS";
  }

  @Override
  public List<String> fingerprint(SqlType type) {
    return List.of("QUOTE(", ")");
  }

  /** Nothing fails here but ABS of the lowest integer. */
  @Override
  public List<String> raising() {
    return List.of("ABS(-9223372036854775807 - ", ") IS NULL");
  }
}

package dev.unknot.dialect.spark;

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
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Reading;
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
 * Spark SQL 4.
 *
 * @param ansi whether overflows, bad casts and division by zero are errors
 * @param caseSensitive whether names that differ in case are different names
 * @param doubleQuotedNames whether double quotes enclose a name, and not a text
 * @param obstacle see {@link Dialect#obstacle}
 */
public record SparkDialect(
    Version version,
    boolean ansi,
    boolean caseSensitive,
    boolean doubleQuotedNames,
    @Nullable String obstacle)
    implements Dialect {
  private static final Grammar GRAMMAR = grammar(SparkReading.LEXING);

  private static final Grammar GRAMMAR_WITH_DOUBLE_QUOTED_STRINGS =
      grammar(Reading.plus(SparkReading.LEXING, Lexing.DOUBLE_QUOTED_STRINGS, true));

  private static final Set<Meaning> MEANINGS =
      EnumSet.of(
          Meaning.SETS_CONVERT_OTHERWISE,
          Meaning.INFINITE_FLOATS,
          Meaning.FLOAT_QUOTIENTS,
          Meaning.NARROW_RANKS,
          Meaning.NARROW_SUMS,
          Meaning.PADS_ONLY_COLUMNS);

  private static final Capabilities CAPABILITIES =
      new Capabilities(
          Correlation.LATERAL, Paging.BARE_OFFSET, EnumSet.of(Feature.SORTS_BY_LISTED_AGGREGATES));

  private static final Execution EXECUTION =
      new Execution(
          Unnesting.DECORRELATES,
          EnumSet.of(
              Strategy.MERGES_ALIKE_SUBQUERIES,
              Strategy.INFERS_SIMPLE_FILTERS,
              Strategy.COSTLY_TRIALS,
              Strategy.HASH_JOINS,
              Strategy.INDEXES_DERIVED_TABLES,
              Strategy.MERGES_DERIVED_TABLES),
          new Execution.Speeds(8, 2, 3, 8, 10, 0, 0.08, 60));

  private static Grammar grammar(Set<Lexing> lexing) {
    return new Grammar(
        lexing,
        EnumSet.of(Syntax.OPTIONAL_ON, Syntax.COMMAS_ARE_JOINS),
        EnumSet.of(Scoping.ALIASES_IN_EXPRESSIONS),
        new Grammar.Using(Grammar.Place.FIRST, /* keepsQualified= */ true, /* converts= */ false),
        Grammar.ANY_LENGTH);
  }

  @Override
  public Product product() {
    return Product.SPARK;
  }

  @Override
  public Grammar grammar() {
    return doubleQuotedNames ? GRAMMAR : GRAMMAR_WITH_DOUBLE_QUOTED_STRINGS;
  }

  @Override
  public Semantics semantics() {
    return new Semantics(
        ansi ? Errors.FAILING_CONVERSIONS : Errors.WRAPS, MEANINGS, /* decimalDigits= */ 38);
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
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }

  @Override
  public String quote(String name) {
    return Queries.quote(name, '`');
  }

  @Override
  public int precedence(String operator) {
    return switch (operator) {
      case "|" -> 7;
      case "^" -> 8;
      case "&" -> 9;
      case "<<", ">>" -> 10;
      case "+", "-", "||" -> 11;
      case "*", "/", "%", "DIV" -> 12;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return SparkFunctions.BY_NAME.get(name);
  }

  @Override
  public String nullSafeEquals() {
    return "<=>";
  }

  @Override
  public String hugeIntegerType() {
    return "DECIMAL(38)";
  }

  @Override
  public List<String> fingerprint(SqlType type) {
    return List.of("CAST(CAST(", " AS STRING) AS BINARY)");
  }

  @Override
  public List<String> raising() {
    return List.of(
        "CAST(4294967296 DIV CAST(REPLACE(CAST(", " AS STRING), '2', 'x') AS INT) AS INT) IS NULL");
  }
}

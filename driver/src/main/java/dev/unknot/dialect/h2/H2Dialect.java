package dev.unknot.dialect.h2;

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
import org.jspecify.annotations.Nullable;

/**
 * H2 2.x.
 *
 * @param mode the compatibility mode as H2 reports it, such as REGULAR, PostgreSQL or MySQL
 * @param toUpper DATABASE_TO_UPPER
 * @param toLower DATABASE_TO_LOWER
 * @param caseInsensitiveNames CASE_INSENSITIVE_IDENTIFIERS
 * @param exactText whether texts compare exactly: no COLLATION is set, and IGNORECASE is off
 */
public record H2Dialect(
    Version version,
    String mode,
    boolean toUpper,
    boolean toLower,
    boolean caseInsensitiveNames,
    boolean exactText)
    implements Dialect {
  private static final Grammar GRAMMAR =
      new Grammar(
          H2Reading.LEXING,
          EnumSet.of(Syntax.CONVERT_CASTS, Syntax.BARE_TIME_UNITS, Syntax.OPTIONAL_ON),
          EnumSet.of(
              Scoping.ALIASES_IN_EXPRESSIONS, Scoping.GROUPS_BY_ALIAS, Scoping.TABLES_HIDE_CTES),
          new Grammar.Using(
              Grammar.Place.FIRST_IF_ONLY_JOIN, /* keepsQualified= */ false, /* converts= */ false),
          Grammar.ANY_LENGTH);

  private static final Semantics SEMANTICS =
      new Semantics(
          Errors.FAILING_CONVERSIONS,
          EnumSet.of(
              Meaning.SETS_CONVERT_OTHERWISE,
              Meaning.CASE_RETYPES_DECIMALS,
              Meaning.INFINITE_FLOATS,
              Meaning.LONG_LENGTHS,
              Meaning.NULLIF_KEEPS_TYPE,
              Meaning.DAY_ARITHMETIC,
              Meaning.COLLATE_IS_A_TYPE,
              Meaning.LISTS_SEE_PADDING),
          /* decimalDigits= */ -1);

  private static final Capabilities CAPABILITIES =
      new Capabilities(
          Correlation.NONE, Paging.FETCH_CLAUSE, EnumSet.of(Feature.FILTER_CLAUSE, Feature.DUAL));

  private static final Execution EXECUTION =
      new Execution(
          Unnesting.NONE,
          EnumSet.of(
              Strategy.SPLITS_DERIVED_TABLES,
              Strategy.PROJECTS_BEFORE_SORTING,
              Strategy.KNOWS_ROW_COUNTS,
              Strategy.SORTS_GROUPS),
          new Execution.Speeds(8, 2, 3, 20, 10, 0, 0.14, 300));

  @Override
  public Product product() {
    return Product.H2;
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
    if (quoted || !(toUpper || toLower)) {
      return identifier;
    }
    return toUpper ? identifier.toUpperCase(Locale.ROOT) : identifier.toLowerCase(Locale.ROOT);
  }

  @Override
  public String columnKey(String name) {
    return caseInsensitiveNames ? name.toUpperCase(Locale.ROOT) : name;
  }

  @Override
  public int precedence(String operator) {
    return switch (operator) {
      case "||" -> 9;
      case "+", "-" -> 11;
      case "*", "/", "%" -> 12;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return H2Functions.BY_NAME.get(name);
  }

  @Override
  public List<String> fingerprint(SqlType type) {
    return List.of("CAST(CAST(", " AS VARCHAR) AS VARBINARY)");
  }

  @Override
  public List<String> spellsInteger() {
    return List.of("REGEXP_LIKE(", ", '^[\\x00- ]*[-+]?0*\\p{Nd}{1,30}[\\x00- ]*\\z')");
  }
}

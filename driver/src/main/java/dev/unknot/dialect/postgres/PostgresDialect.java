package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Identifiers;
import dev.unknot.dialect.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL 12 and later.
 *
 * @param standardStrings standard_conforming_strings
 */
public record PostgresDialect(boolean standardStrings) implements Dialect {
  private static final Set<Trait> TRAITS =
      EnumSet.of(
          Trait.NESTED_COMMENTS,
          Trait.DOLLAR_QUOTES,
          Trait.FREE_OPERATORS,
          Trait.BARE_OFFSET,
          Trait.USING_IN_LIST_ORDER,
          Trait.FILTER_CLAUSE,
          Trait.LATERAL,
          Trait.CORRELATED_DERIVED_TABLES,
          Trait.MATERIALIZED_KEYWORD,
          Trait.HASHES_ARRAYS,
          Trait.TYPED_MARKERS,
          Trait.ESCAPE_STRINGS,
          Trait.SHORT_NAMES,
          Trait.USING_KEEPS_QUALIFIED,
          Trait.USING_CONVERTS,
          Trait.DERIVES_NAMES,
          Trait.EAGER_OPERANDS,
          Trait.TEXT_IS_NOT_VARCHAR,
          Trait.EXACT_AVERAGES,
          Trait.DECIMAL_EXTRACT,
          Trait.SAFE_DOCUMENT_OPERATORS,
          Trait.ANCHORED_RECURSIVE_TYPES,
          Trait.FULL_JOINS_NEED_KEYS,
          Trait.MISSORTS_GROUPING_SETS,
          Trait.SHARES_CTES,
          Trait.COMPILES_COSTLY_PLANS,
          Trait.HASH_JOINS,
          Trait.INDEXES_DERIVED_TABLES,
          Trait.PUSHES_FILTERS,
          Trait.SEMI_JOINS,
          Trait.ANTI_JOINS,
          Trait.HASHES_EXISTS,
          Trait.RESCANS_NOT_IN);

  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.BACKSLASH_ESCAPES ? !standardStrings : TRAITS.contains(trait);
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
          "@@" ->
          9;
      default -> 0;
    };
  }

  @Override
  public @Nullable Builtin builtin(String name, int arguments) {
    return PostgresFunctions.BY_NAME.get(name);
  }

  @Override
  public List<String> fingerprint() {
    return List.of("(CAST(", " AS text) COLLATE \"C\")");
  }

  /** Other bases and underscores are accepted from version 16 on. */
  @Override
  public List<String> spellsInteger() {
    String digits = "([0-9](_?[0-9])*|0x(_?[0-9a-f])+|0o(_?[0-7])+|0b(_?[01])+)";
    return List.of("(", " COLLATE \"C\") ~* '^[[:space:]]*[-+]?" + digits + "[[:space:]]*$'");
  }

  @Override
  public Speeds speeds() {
    return new Speeds(12, 3, 2, 5, 3, 0, 0.08, 130);
  }
}

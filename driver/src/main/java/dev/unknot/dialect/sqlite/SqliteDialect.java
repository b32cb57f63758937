package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Identifiers;
import dev.unknot.dialect.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite 3.39 and later. */
public record SqliteDialect() implements Dialect {
  private static final Set<Trait> TRAITS =
      EnumSet.of(
          Trait.BACKTICK_NAMES,
          Trait.BRACKET_NAMES,
          Trait.FLAT_PRECEDENCE,
          Trait.COMMAS_ARE_JOINS,
          Trait.IS_COMPARES,
          Trait.CROSS_JOIN_PINS_ORDER,
          Trait.ALIASES_IN_EXPRESSIONS,
          Trait.USING_KEEPS_POSITION,
          Trait.IMPLICIT_RECURSION,
          Trait.FILTER_CLAUSE,
          Trait.CORRELATED_DERIVED_TABLES,
          Trait.MATERIALIZED_KEYWORD,
          Trait.AFFINITY,
          Trait.FIRST_ROW_SCALARS,
          Trait.LENIENT,
          Trait.EXACT_AVERAGES,
          Trait.SORTS_GROUPS,
          Trait.SHARES_CTES,
          Trait.AUTOMATIC_INDEXES,
          Trait.HASH_JOINS,
          Trait.INDEXES_DERIVED_TABLES,
          Trait.PUSHES_FILTERS);

  @Override
  public String name() {
    return "SQLite";
  }

  @Override
  public boolean has(Trait trait) {
    return TRAITS.contains(trait);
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
  public List<String> fingerprint() {
    return List.of("QUOTE(", ")");
  }

  /** Nothing fails here but ABS of the lowest integer. */
  @Override
  public List<String> raising() {
    return List.of("ABS(-9223372036854775807 - ", ") IS NULL");
  }

  @Override
  public Speeds speeds() {
    return new Speeds(6, 4, 5, 14, 2, 0, 0.08, 100);
  }
}

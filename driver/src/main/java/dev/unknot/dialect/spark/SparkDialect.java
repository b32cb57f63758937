package dev.unknot.dialect.spark;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Trait;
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
    boolean ansi, boolean caseSensitive, boolean doubleQuotedNames, @Nullable String obstacle)
    implements Dialect {
  private static final Set<Trait> TRAITS =
      EnumSet.of(
          Trait.NESTED_COMMENTS,
          Trait.BACKSLASH_ESCAPES,
          Trait.BACKTICK_NAMES,
          Trait.BARE_OFFSET,
          Trait.ALIASES_IN_EXPRESSIONS,
          Trait.USING_IN_LIST_ORDER,
          Trait.CORRELATED_DERIVED_TABLES,
          Trait.PREPROCESSES,
          Trait.COMMAS_ARE_JOINS,
          Trait.OPTIONAL_ON,
          Trait.LATERAL,
          Trait.USING_KEEPS_QUALIFIED,
          Trait.SETS_CONVERT_OTHERWISE,
          Trait.FLOAT_QUOTIENTS,
          Trait.NARROW_RANKS,
          Trait.NARROW_SUMS,
          Trait.INFINITE_FLOATS,
          Trait.PADS_ONLY_COLUMNS,
          Trait.SORTS_BY_LISTED_AGGREGATES,
          Trait.TWO_VALUED_IN,
          Trait.LOSES_SORT_BELOW_LIMIT,
          Trait.DECORRELATES,
          Trait.MERGES_ALIKE_SUBQUERIES,
          Trait.INFERS_SIMPLE_FILTERS,
          Trait.COSTLY_TRIALS,
          Trait.INDEXES_DERIVED_TABLES,
          Trait.HASH_JOINS,
          Trait.SEMI_JOINS,
          Trait.ANTI_JOINS,
          Trait.HASHES_EXISTS,
          Trait.PUSHES_FILTERS);

  @Override
  public String name() {
    return "Spark SQL";
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case DOUBLE_QUOTED_STRINGS -> !doubleQuotedNames;
      case FAILING_CONVERSIONS -> ansi;
      case WRAPS -> !ansi;
      default -> TRAITS.contains(trait);
    };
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
  public int decimalDigits() {
    return 38;
  }

  @Override
  public List<String> fingerprint() {
    return List.of("CAST(CAST(", " AS STRING) AS BINARY)");
  }

  @Override
  public List<String> raising() {
    return List.of(
        "CAST(4294967296 DIV CAST(REPLACE(CAST(", " AS STRING), '2', 'x') AS INT) AS INT) IS NULL");
  }

  @Override
  public Speeds speeds() {
    return new Speeds(8, 2, 3, 8, 10, 0, 0.08, 60);
  }
}

package dev.unknot.dialect.h2;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
    String mode, boolean toUpper, boolean toLower, boolean caseInsensitiveNames, boolean exactText)
    implements Dialect {
  private static final Set<Trait> TRAITS =
      EnumSet.of(
          Trait.SLASH_COMMENTS,
          Trait.NESTED_COMMENTS,
          Trait.BACKTICK_NAMES,
          Trait.DOLLAR_QUOTES,
          Trait.FETCH_CLAUSE,
          Trait.BARE_OFFSET,
          Trait.DUAL,
          Trait.MISREADS_EQUALS_ALL,
          Trait.CONVERT_CASTS,
          Trait.BARE_TIME_UNITS,
          Trait.OPTIONAL_ON,
          Trait.USING_REORDERS_JOINS,
          Trait.SETS_CONVERT_OTHERWISE,
          Trait.CASE_RETYPES_DECIMALS,
          Trait.INFINITE_FLOATS,
          Trait.COLLATE_IS_A_TYPE,
          Trait.FRAGILE_FILTERED_GROUPS,
          Trait.ALIASES_IN_EXPRESSIONS,
          Trait.TABLES_HIDE_CTES,
          Trait.FILTER_CLAUSE,
          Trait.FAILING_CONVERSIONS,
          Trait.SPLITS_DERIVED_TABLES,
          Trait.PROJECTS_BEFORE_SORTING,
          Trait.MISREADS_CHAR_LISTS,
          Trait.PARTIAL_SNAPSHOTS,
          Trait.TRIMS_COMPUTED_CHARS,
          Trait.KEEPS_DERIVED_TABLES,
          Trait.REPLANS_DERIVED_TABLES,
          Trait.GROUPS_BY_ALIAS,
          Trait.RELABELS_SET_OPERATIONS,
          Trait.SORTS_GROUPS,
          Trait.KNOWS_ROW_COUNTS);

  @Override
  public String name() {
    return "H2";
  }

  @Override
  public boolean has(Trait trait) {
    return TRAITS.contains(trait);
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
  public List<String> fingerprint() {
    return List.of("CAST(CAST(", " AS VARCHAR) AS VARBINARY)");
  }

  @Override
  public List<String> spellsInteger() {
    return List.of("REGEXP_LIKE(", ", '^[\\x00- ]*[-+]?0*\\p{Nd}{1,30}[\\x00- ]*\\z')");
  }

  @Override
  public Speeds speeds() {
    return new Speeds(8, 2, 3, 20, 10, 0, 0.14, 300);
  }
}

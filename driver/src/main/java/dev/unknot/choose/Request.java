package dev.unknot.choose;

import dev.unknot.catalog.Catalog;
import dev.unknot.dialect.Dialect;
import dev.unknot.plan.BoundValues;
import dev.unknot.rule.custom.CustomRules;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement to plan.
 *
 * @param prepared whether {@code ?} is a parameter marker
 * @param forced whether to put first, and send, the form that takes every bold offer
 * @param maxRows the caller's limit on rows, or 0
 * @param recipe the form to put first, and send, if it is on offer; mostly that takes one pass
 */
public record Request(
    String sql,
    boolean prepared,
    Dialect dialect,
    Catalog catalog,
    boolean forced,
    Set<String> disabledRules,
    long maxRows,
    CustomRules customRules,
    BoundValues values,
    @Nullable String recipe) {
  /** A request for the form that the estimates favour. */
  public Request(
      String sql,
      boolean prepared,
      Dialect dialect,
      Catalog catalog,
      boolean forced,
      Set<String> disabledRules,
      long maxRows,
      CustomRules customRules,
      BoundValues values) {
    this(
        sql, prepared, dialect, catalog, forced, disabledRules, maxRows, customRules, values, null);
  }

  /** A request for the built-in rules alone. */
  public Request(
      String sql,
      boolean prepared,
      Dialect dialect,
      Catalog catalog,
      boolean forced,
      Set<String> disabledRules,
      long maxRows) {
    this(
        sql,
        prepared,
        dialect,
        catalog,
        forced,
        disabledRules,
        maxRows,
        CustomRules.NONE,
        BoundValues.UNKNOWN);
  }

  public Request withValues(BoundValues bound) {
    return new Request(
        sql,
        prepared,
        dialect,
        catalog,
        forced,
        disabledRules,
        maxRows,
        customRules,
        bound,
        recipe);
  }

  public Request withRecipe(String wanted) {
    return new Request(
        sql,
        prepared,
        dialect,
        catalog,
        forced,
        disabledRules,
        maxRows,
        customRules,
        values,
        wanted);
  }
}

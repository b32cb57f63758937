package dev.unknot.rule;

import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Rel;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of the rules over a statement: it makes their choices, and records what they did. */
public interface Pass {
  Context context();

  /** Whether the caller may fetch every row. */
  boolean fetchesAll();

  /** Whether the user has left the rule of this name enabled. */
  boolean allows(String rule);

  /**
   * Picks one of a site's offers, and makes it a step of the recipe.
   *
   * @param site what a recipe calls this kind of place
   * @param offers not asked for where nothing could beat the site as it is
   * @return the result of the offer; null if the site stays as it is
   */
  <T> @Nullable T choose(String site, Work asItIs, Supplier<List<Offer<T>>> offers);

  /** Whether to take a variant that has no estimate of its own, at all sites of its kind. */
  boolean takes(String site, String variant, Stance stance);

  // Details that are too small to be steps of a recipe.

  /** Whether the first is expected to take less time than the second. */
  boolean isCheaper(Work first, Work second);

  /** Those of some plans that take a good share of the time of the slowest. */
  List<Rel> slowest(List<Rel> plans);

  /** Whether a condition is expected to leave out most rows. */
  boolean isSelective(Expr condition);

  /** Whether some columns are known to have few combinations of values. */
  boolean hasFewValues(List<Column> columns);

  // The record.

  /** A pass for trying something out; {@link #adopt} it to keep its record. */
  Pass fork();

  void adopt(Pass trial);

  void applied(String rule);

  /** The names of the rules that have been applied, in order. */
  List<String> rules();

  /** Records why something was left alone. */
  void note(@Nullable String reason);

  /** Records that a rewritten subquery picks among rows whose order may have ties. */
  void cutOpenOrder();
}

package dev.unknot.rule;

import dev.unknot.plan.Lists;
import dev.unknot.rule.combine.CombineSubqueries;
import dev.unknot.rule.filter.InferFilters;
import dev.unknot.rule.filter.PruneFilters;
import dev.unknot.rule.filter.RestrictGroups;
import dev.unknot.rule.unnest.CountToExists;
import dev.unknot.rule.unnest.NotInToAntiJoin;
import dev.unknot.rule.unnest.Unnest;
import java.util.List;

/** The built-in rules, in the order in which they run. */
public final class Rules {
  /** These only take work away. They run first, and again after each node rule that applies. */
  public static final List<NodeRule> TIDYING = List.of();

  public static final List<Rule> FIRST =
      List.of(
          SplitAverages.RULE,
          // Before unnesting, while subqueries can still be told from joins.
          CombineSubqueries.RULE,
          new CountToExists(),
          Unnest.RULE);

  /** One run settles these, so they are repeated only after a custom rule has changed the plan. */
  public static final List<Rule> FILTERS = List.of(InferFilters.RULE, PruneFilters.RULE);

  public static final List<Rule> LAST =
      List.of(
          new NotInToAntiJoin(),
          RestrictGroups.RULE,
          // It hides a join from every other rule.
          JoinByWindow.RULE);

  private Rules() {}

  public static List<String> names() {
    return all().stream().flatMap(rule -> rule.names().stream()).distinct().toList();
  }

  public static List<Rule> all() {
    return Lists.concat(Lists.concat(TIDYING, FIRST), Lists.concat(FILTERS, LAST));
  }
}

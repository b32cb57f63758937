package dev.unknot.choose;

import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.rule.JoinByWindow;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PreventSplitting;
import dev.unknot.rule.SplitAverages;
import dev.unknot.rule.combine.CombineSubqueries;
import dev.unknot.rule.filter.InferFilters;
import dev.unknot.rule.filter.PruneFilters;
import dev.unknot.rule.unnest.SimplifySubqueries;
import dev.unknot.rule.unnest.Unnest;
import java.util.List;
import java.util.function.BiFunction;

/** The rules, in the order in which they run. */
final class Optimizer {
  private static final List<BiFunction<Plan, Pass, Plan>> RULES =
      List.of(
          SplitAverages::apply,
          // Before unnesting, while subqueries can still be told from joins.
          CombineSubqueries::apply,
          SimplifySubqueries::apply,
          Unnest::apply,
          InferFilters::apply,
          PruneFilters::apply,
          // Last, since it hides a join from every other rule.
          JoinByWindow::apply,
          PreventSplitting::apply);

  private Optimizer() {}

  static Plan optimize(Plan original, Pass pass) {
    Plan plan = original;
    for (BiFunction<Plan, Pass, Plan> rule : RULES) {
      plan = rule.apply(plan, pass);
      if (!plan.root().output().equals(original.root().output())
          || !Lists.all(plan.trees(), tree -> tree.free().isEmpty())) {
        throw new IllegalStateException("a rule left an invalid plan, after " + pass.rules());
      }
    }
    return plan;
  }
}

package dev.unknot.choose;

import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.rule.JoinByWindow;
import dev.unknot.rule.Pass;
import dev.unknot.rule.SplitAverages;
import dev.unknot.rule.combine.CombineSubqueries;
import dev.unknot.rule.custom.Slots;
import dev.unknot.rule.filter.InferFilters;
import dev.unknot.rule.filter.PruneFilters;
import dev.unknot.rule.filter.RestrictGroups;
import dev.unknot.rule.unnest.SimplifySubqueries;
import dev.unknot.rule.unnest.Unnest;
import java.util.List;
import java.util.function.BiFunction;

/** The rules, in the order in which they run. */
final class Optimizer {
  private static final List<BiFunction<Plan, Pass, Plan>> SUBQUERY_RULES =
      List.of(
          SplitAverages::apply,
          // Before unnesting, while subqueries can still be told from joins.
          CombineSubqueries::apply,
          SimplifySubqueries::apply,
          Unnest::apply);

  /** One run settles these, so they are repeated only after a custom rule has changed the plan. */
  private static final List<BiFunction<Plan, Pass, Plan>> FILTER_RULES =
      List.of(InferFilters::apply, PruneFilters::apply);

  private static final List<BiFunction<Plan, Pass, Plan>> LAST_RULES =
      List.of(
          RestrictGroups::apply,
          // It hides a join from every other rule.
          JoinByWindow::apply);

  private Optimizer() {}

  /** Goes on from the plan that {@link Slots#first} gave. */
  static Plan optimize(Plan start, Pass pass, Slots custom) {
    custom.appliedFirst().forEach(pass::applied);
    Plan plan = run(SUBQUERY_RULES, start, pass, custom);
    plan = custom.fixedPoint(plan, next -> run(FILTER_RULES, next, pass, custom), pass);
    return custom.late(run(LAST_RULES, plan, pass, custom), pass);
  }

  /** The same without the built-in rules. */
  static Plan customize(Plan start, Pass pass, Slots custom) {
    custom.appliedFirst().forEach(pass::applied);
    return custom.late(custom.fixedPoint(start, next -> next, pass), pass);
  }

  private static Plan run(
      List<BiFunction<Plan, Pass, Plan>> rules, Plan start, Pass pass, Slots custom) {
    if (custom.hazard() != null) {
      return start;
    }
    Plan plan = start;
    for (BiFunction<Plan, Pass, Plan> rule : rules) {
      plan = rule.apply(plan, pass);
      if (!plan.root().output().equals(start.root().output())
          || !Lists.all(plan.trees(), tree -> tree.free().isEmpty())) {
        throw new IllegalStateException("a rule left an invalid plan, after " + pass.rules());
      }
    }
    return plan;
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Use;

/**
 * A subquery as the right side of a dependent join: a plan with at most one row for each outer row,
 * and the subquery's value in terms of that row.
 *
 * @param plan an ungrouped aggregate, which always has its row, or else a plan that may have none
 * @param value over the plan's output and the outer row
 * @param exact whether the plan can fail, and so may be run only for the original's outer rows
 * @param existence whether the plan only counts rows, and the value only asks if there are any
 */
record Probe(Use use, Rel plan, Expr value, boolean exact, boolean existence) {
  boolean aggregates() {
    return plan instanceof Aggregate aggregate && aggregate.isUngrouped();
  }
}

package dev.unknot.rule;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;
import org.jspecify.annotations.Nullable;

/** Moves a test of a key below the grouping or the window that has that key. */
public final class OneGroup {
  private OneGroup() {}

  /** The plan with one group or partition alone; null if the column is no key of either. */
  public static @Nullable Rel of(Rel rel, Column key, Expr value, Context context) {
    boolean renames = rel instanceof Project || rel instanceof Aggregate;
    int position = rel.defined().indexOf(key);
    Expr source = !renames ? key : position < 0 ? null : rel.expressions().get(position);
    if (!(source instanceof Column below)
        || Lists.any(rel.defined(), context::isMadeByRules) && !(rel instanceof Project)) {
      return null;
    } else if ((rel instanceof Aggregate groups && groups.isPlainlyGrouped())
        || (rel instanceof Window window && window.sharedPartition().contains(key))) {
      return rel.withInput(Filter.of(rel.input(), Exprs.equal(below, value)));
    }
    Rel input =
        rel instanceof Project || rel instanceof Filter || rel instanceof Fence
            ? of(rel.input(), below, value, context)
            : null;
    return input == null ? null : rel.withInput(input);
  }
}

package dev.unknot.rule.custom;

import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import java.util.ArrayList;
import java.util.List;

/**
 * Normalizes inner joins for early rules, so that they need not know both spellings.
 *
 * <pre>
 * (L, R) where f(l, r)  =&gt;  L join R on f(l, r)
 * </pre>
 */
final class JoinConditions {
  private JoinConditions() {}

  static Plan gather(Plan plan, Context context) {
    return plan.map(
        tree -> Rels.transform(tree, rel -> rel instanceof Filter ? gather(rel, context) : rel));
  }

  private static Rel gather(Rel filter, Context context) {
    Rel input = filter.input();
    List<Expr> kept = new ArrayList<>();
    for (Expr condition : filter.expressions()) {
      boolean stays = condition.hasSubquery() || context.failures().canFail(condition);
      Rel joined = stays ? input : place(condition, input);
      if (joined == input) {
        kept.add(condition);
      }
      input = joined;
    }
    return input == filter.input() ? filter : Filter.of(input, kept);
  }

  /** Returns the plan itself if the condition spans none of its inner joins. */
  private static Rel place(Expr condition, Rel rel) {
    Columns read = condition.free();
    if (!(rel instanceof Join join) || join.kind() == Join.Kind.FULL) {
      return rel;
    }
    boolean left = read.intersects(join.left().columns());
    boolean right = read.intersects(join.right().columns());
    if (left == right || (right && !join.isInner())) {
      return left && join.isInner()
          ? join.with(
              join.left(), join.right(), Lists.concat(join.expressions(), List.of(condition)))
          : rel;
    }
    Rel side = left ? join.left() : join.right();
    return join.mapInputs(input -> input == side ? place(condition, input) : input);
  }
}

package dev.unknot.rule.group;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.rule.Children;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.rule.tidy.DropDistinct;
import java.util.List;

/**
 * A join that only filters need not multiply the rows that DISTINCT or GROUP BY then folds again.
 *
 * <pre>
 * DISTINCT A.* of A join B on p  =&gt;  DISTINCT A.* of A where EXISTS (B where p)
 * </pre>
 */
public final class JoinToSemiJoin extends NodeRule {
  public JoinToSemiJoin() {
    super("join-to-semi-join", "filtering join", Stance.BOLD, Trigger.of("distinct", "group"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate) || !place.below(node.input()).ignoresDuplicates()) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input()).narrowed();
    Columns read = Columns.readBy(node.expressions()).within(node.input().columns());
    Children split = tables.size() < 2 ? null : Children.of(tables, tables.behind(read), context);
    if (split == null || Lists.any(split.children(), child -> child.inner().isEmpty())) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    List<Expr> tests = Lists.map(split.children(), child -> Existence.of(child.build(), context));
    Aggregate tested = (Aggregate) node.withInput(split.parent().and(tests).build(read));
    boolean onlyKeys = aggregate.isPlainlyGrouped() && aggregate.calls().isEmpty();
    return List.of(
        new Equivalent("exists", onlyKeys ? DropDistinct.ungrouped(tested, context) : tested));
  }
}

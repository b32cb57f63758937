package dev.unknot.rule.group;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;
import java.util.Set;

/**
 * Some databases answer a MIN or a MAX from an index only if it stands alone.
 *
 * <pre>
 * MIN(a), MAX(a) of T  =&gt;  (SELECT MIN(a) FROM T), (SELECT MAX(a) FROM T)
 * </pre>
 */
public final class ExtremesApart extends NodeRule {
  public ExtremesApart() {
    super("extremes-apart", "extremes", Stance.CAUTIOUS, Trigger.of("min", "max"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate && aggregate.isUngrouped())
        || aggregate.calls().size() < 2
        || !node.free().isEmpty()
        || Lists.any(node.output(), place.context()::isMadeByRules)) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input());
    if (tables.size() != 1
        || Rels.contains(node, Rels::hasSubquery)
        || !Lists.all(
            tables.resolve(node.expressions()), call -> isSearch(call, tables, context))) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    List<Expr> each =
        Lists.map(
            aggregate.calls(),
            call ->
                Subquery.scalar(
                    context.copy(new Aggregate(node.input(), List.of(), List.of(call)))));
    return List.of(
        new Equivalent("apart", new Project(OneRow.INSTANCE, Item.zip(node.output(), each))));
  }

  private static boolean isSearch(Expr call, Tables tables, Context context) {
    return call instanceof Call function
        && Set.of("MIN", "MAX").contains(function.op().name())
        && Proofs.isIndexed(function.operand(0), tables.inner())
        && context.types().isIdentity(context.types().of(function.operand(0)));
  }
}

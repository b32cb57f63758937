package dev.unknot.rule.combine;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Signature;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A list that is sorted by one of its subqueries computes that one before the sort, and the others
 * after it. This moves those on the same tables below the sort too, where one pass can serve all.
 */
public final class CombineAcrossSort extends NodeRule {
  public CombineAcrossSort() {
    super(CombineSubqueries.NAME, "sorted list", Stance.CAUTIOUS, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Project
        && node.input() instanceof Order order
        && order.input() instanceof Project early
        && Rels.hasSubquery(early))) {
      return List.of();
    }
    Context context = place.context();
    List<List<String>> sortedBy =
        Lists.map(Exprs.subqueries(early.expressions()), CombineAcrossSort::tables);
    List<Item> moved = new ArrayList<>();
    UnaryOperator<Expr> lowering =
        value -> {
          if (!(value instanceof Subquery figure)
              || figure.kind() != SubqueryKind.SCALAR
              || !figure.isCorrelated()
              || !early.input().columns().covers(figure.free())
              || tables(figure).isEmpty()
              || !sortedBy.contains(tables(figure))
              || context.failures().canFail(figure)
              || context.types().hasHiddenDigits(figure)) {
            return value;
          }
          moved.add(context.item(figure));
          return moved.get(moved.size() - 1).column();
        };
    List<Expr> values = Lists.update(node.expressions(), lowering);
    Rel all = order.withInput(new Project(early.input(), Lists.concat(early.items(), moved)));
    return moved.isEmpty()
        ? List.of()
        : List.of(
            new Equivalent("figures-first", new Project(all, Item.zip(node.output(), values))));
  }

  /** What an aggregate subquery reads; nothing for another. */
  private static List<String> tables(Subquery subquery) {
    AggregateQuery query = AggregateQuery.of(subquery.plan());
    return query == null
        ? List.of()
        : Lists.map(Region.of(query.aggregate().input()).leaves(), Signature::of);
  }
}

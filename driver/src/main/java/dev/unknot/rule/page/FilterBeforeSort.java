package dev.unknot.rule.page;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.rule.LeafMatch;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * For a short page, a database likes to walk the index of the sort key and hope for early matches.
 * Where those are rare, or at the far end, it reads the whole table. A sort key that no index holds
 * makes it start from the filter. No estimate can tell the two cases apart, so trials must.
 *
 * <pre>
 * T where p ORDER BY k LIMIT n  =&gt;  T where p ORDER BY COALESCE(k, k) LIMIT n
 * </pre>
 */
public final class FilterBeforeSort extends NodeRule {
  public FilterBeforeSort() {
    super("filter-before-sort", "sort", Stance.SPARE, Trigger.of("order limit", "order fetch"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Order order)
        || order.cut().limit() == null
        || order.keys().isEmpty()
        || !order.distinctOn().isEmpty()
        || place.isInSubquery()) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(order.input());
    Expr key = order.keys().get(0);
    Expr column = tables.resolve(key);
    SqlType type = context.types().of(column);
    Predicate<Expr> searchesElsewhere =
        test ->
            !LeafMatch.joins(test, tables.all())
                && Lists.any(
                    test.operands(),
                    side -> !side.equals(column) && Proofs.isIndexed(side, tables.inner()));
    // A function could lose a text's collation.
    if (!Proofs.isIndexed(column, tables.inner())
        || !context.types().groupsAsItCompares(type)
        || Types.isText(type)
        || Types.isPlaceBound(type)
        || !Lists.any(tables.conjuncts(), searchesElsewhere)
        || context.failures().canFail(node)) {
      return List.of();
    }
    List<Expr> keys = new ArrayList<>(order.keys());
    keys.set(0, context.call("COALESCE", key, key));
    return List.of(new Equivalent("after-filter", node.with(node.inputs(), keys, List.of())));
  }
}

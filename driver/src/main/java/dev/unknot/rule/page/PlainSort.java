package dev.unknot.rule.page;

import dev.unknot.plan.Call;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Rel;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Saying where NULLs go keeps a page from the index of its sort key, even if there can be none.
 *
 * <pre>
 * ORDER BY k DESC NULLS LAST                      =&gt;  ORDER BY k DESC
 * ORDER BY CASE WHEN k IS NULL THEN 1 ELSE 0 END, k  =&gt;  ORDER BY k
 * </pre>
 */
public final class PlainSort extends NodeRule {
  public PlainSort() {
    super(
        "plain-sort",
        "nulls",
        Stance.BOLD,
        Trigger.of("order nulls", "order null", "order isnull"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Order order)
        || order.cut().limit() == null
        || !order.distinctOn().isEmpty()) {
      return List.of();
    }
    Tables tables = Tables.of(order.input());
    Columns present = place.context().nulls().neverNull(tables.build());
    List<Expr> keys = new ArrayList<>();
    List<String> directions = new ArrayList<>();
    for (int i = 0; i < order.keys().size(); i++) {
      Expr value = tables.resolve(order.keys().get(i));
      String direction = order.directions().get(i);
      if (!marksNulls(value, present)) {
        keys.add(order.keys().get(i));
        directions.add(
            present.contains(value) ? direction.replaceFirst(" NULLS .*", "") : direction);
      }
    }
    return keys.isEmpty()
            || directions.equals(order.directions())
            || !Proofs.isIndexed(tables.resolve(keys.get(0)), tables.inner())
        ? List.of()
        : List.of(new Equivalent("plain", new Order(order.input(), keys, directions, order.cut())));
  }

  /** Whether a key only tells if a column is NULL, and is so the same for all rows. */
  private static boolean marksNulls(Expr key, Columns present) {
    List<Expr> operands = key.operands();
    if (Exprs.is(key, Kind.CASE)) {
      return operands.size() <= 3
          && marksNulls(operands.get(0), present)
          && Lists.all(operands.subList(1, operands.size()), Literal.class::isInstance);
    }
    return key instanceof Call test
        && (test.kind() == Kind.IS_NULL
            || test.kind() == Kind.IS_NOT_NULL
            || test.op().name().equals("ISNULL"))
        && operands.size() == 1
        && present.contains(operands.get(0));
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * ROLLUP, CUBE and GROUPING SETS for all bindings at once. An empty set owes its row even to a
 * binding without input, so the input is left-joined to the domain, and the aggregates skip the
 * padding.
 */
final class GroupingSets {

  private GroupingSets() {}

  /**
   * The aggregate's input has the rows of all bindings, which {@code on} pairs with the domain's.
   */
  static DomainPush.Pushed perBinding(
      Aggregate aggregate, Rel domain, List<Expr> on, Context context) {
    if (!context.has(Feature.FILTER_CLAUSE) || aggregate.keys().isEmpty()) {
      throw new Declined("a correlated subquery has grouping sets");
    }
    Item marker = context.mark();
    List<Expr> present = List.of(Exprs.isNotNull(marker.column()));
    Item rows = context.item(context.filtered(context.call("COUNT"), present));
    List<Item> grouping =
        Lists.map(
            aggregate.keys(),
            key ->
                context.item(new Call(Op.function("GROUPING", 1, Builtin.GROUPING), key.value())));
    List<Item> bindings = Lists.map(domain.output(), context::item);
    List<Item> items = Lists.concat(bindings, aggregate.keys());
    for (Item call : aggregate.calls()) {
      boolean readsRows = !Builtin.GROUPING.equals(Exprs.function(call.value()).op().builtin());
      items.add(
          readsRows ? new Item(call.column(), context.filtered(call.value(), present)) : call);
    }
    items.addAll(Lists.concat(grouping, List.of(rows)));

    List<String> pieces = new ArrayList<>(aggregate.groupingSets());
    pieces.set(0, ", " + pieces.get(0));
    pieces.addAll(0, Collections.nCopies(bindings.size(), ", "));
    pieces.set(0, "");
    Rel padded =
        new Join(Join.Kind.LEFT, domain, Project.extending(aggregate.input(), List.of(marker)), on);
    Expr owed =
        Exprs.or(
            List.of(
                Exprs.compare(rows.column(), ">", Literal.ZERO),
                Exprs.and(Lists.map(grouping, left -> Exprs.equal(left.column(), Literal.ONE)))));
    Rel groups = new Aggregate(padded, items, bindings.size() + aggregate.keys().size(), pieces);
    return new DomainPush.Pushed(Filter.of(groups, owed), Item.columns(bindings), Columns.NONE);
  }
}

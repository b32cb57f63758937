package dev.unknot.rule.page;

import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;

/**
 * A database may start a join from a table with a mild filter, and then has to sort all its rows.
 * This makes it walk the index of the sort key, and ask each row for its match until the page is
 * full.
 *
 * <pre>
 * page of (A join B)  =&gt;  (page of A where (SELECT 1 FROM B LIMIT 1) IS NOT NULL) join B
 * </pre>
 */
public final class SortBeforeJoin extends NodeRule {
  public SortBeforeJoin() {
    super(
        "sort-before-join",
        "sorted join",
        Stance.CAUTIOUS,
        Trigger.of("order limit", "order fetch"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Page page = node instanceof Order order && Page.isPlain(order) ? Page.of(order, place) : null;
    if (page == null || page.tables().inner().size() < 2) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = page.tables();
    Columns sorted = Columns.readBy(page.keys());
    List<Scan> owners = Lists.filter(tables.scans(), scan -> scan.columns().covers(sorted));
    Columns optional = Tables.columnsOf(Lists.map(tables.outer(), Tables.Outer::rel));
    if (owners.isEmpty()
        || tables.scans().size() < tables.inner().size()
        || !Proofs.isIndexed(page.keys().get(0), List.copyOf(owners))
        || Columns.readBy(tables.conjuncts()).intersects(optional)
        || Lists.any(tables.conjuncts(), Expr::hasSubquery)) {
      return List.of();
    }
    Scan walked = owners.get(0);
    List<Expr> own = Lists.filter(tables.conjuncts(), test -> walked.columns().covers(test.free()));
    Tables later =
        tables
            .without(walked)
            .withConjuncts(Lists.filter(tables.conjuncts(), test -> !own.contains(test)));
    Rel matches = later.withOuter(List.of()).build();
    boolean alone = tables.outer().isEmpty() && walked.columns().covers(page.shown());
    boolean firstOnly = page.order().cut().equals(Order.Cut.FIRST);
    if (!(alone && firstOnly)
        && !(context.keys().atMostOneRow(matches)
            && Lists.all(tables.outer(), outer -> context.keys().atMostOneRow(outer.matches())))) {
      return List.of();
    }
    Proofs.requireMovable(node.input(), place);
    Proofs.requireRepeatable(matches, context);
    Expr matched = Exprs.isNotNull(Existence.probe(context.copy(matches), 0, context));
    Rel rows = Filter.of(walked, Lists.concat(own, List.of(matched)));
    Rel cut = new Order(rows, page.keys(), page.order().directions(), page.order().cut());
    Tables joined = alone ? later.withInner(List.of()).withConjuncts(List.of()) : later;
    return List.of(new Equivalent("walk", page.over(joined.ledBy(cut), false)));
  }
}

package dev.unknot.rule.join;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;

/**
 * Where a derived table is computed again for each row that is joined to it, one that a rule has
 * put first must stay first. A cut that keeps all rows stops the database from passing conditions
 * into it, which is what makes any other order look cheap.
 */
public final class DerivedTableFirst extends NodeRule {
  public DerivedTableFirst() {
    super("derived-table-first", "join order", Stance.SURE, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    Tables tables = context.has(Strategy.INDEXES_DERIVED_TABLES) ? null : Tables.at(place);
    if (tables == null || tables.inner().size() < 2 || !node.free().isEmpty()) {
      return List.of();
    }
    Rel first = tables.inner().get(0);
    if (!((first instanceof Aggregate groups && groups.isPlainlyGrouped())
            || first instanceof SetOp)
        || !Lists.all(first.output(), context::isMadeByRules)
        || tables.scans().size() < tables.inner().size() - 1
        || context.failures().canFail(node)) {
      return List.of();
    }
    Rel whole = new Order(first, List.of(), List.of(), Order.Cut.ALL);
    return List.of(
        new Equivalent("derived-first", tables.without(first).ledBy(whole).build(place.needed())));
  }
}

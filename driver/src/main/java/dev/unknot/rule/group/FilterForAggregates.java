package dev.unknot.rule.group;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.rule.Existence;
import dev.unknot.rule.FilteredAggregates;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where each aggregate sees only some rows, the others need not be read.
 *
 * <pre>
 * SUM(CASE WHEN p THEN x END), COUNT(*) FILTER (WHERE q) of T  =&gt;  the same of T where p OR q
 * </pre>
 */
public final class FilterForAggregates extends NodeRule {
  public FilterForAggregates() {
    super(
        "filter-for-aggregates",
        "filtered aggregates",
        Stance.CAUTIOUS,
        Trigger.of("case", "filter"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate && aggregate.isUngrouped())
        || node.expressions().isEmpty()
        || Rels.hasSubquery(node)
        || !node.free().isEmpty()) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input());
    Set<Expr> seen = new LinkedHashSet<>();
    List<Item> calls = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    for (Expr call : node.expressions()) {
      Expr condition = FilteredAggregates.condition(call);
      if (condition == null
          || context.types().isMisreadInLists(condition)
          || !Proofs.searchesIndex(tables.resolve(condition), tables.inner())) {
        return List.of();
      }
      seen.add(condition);
      calls.add(context.item(call));
      Expr result = calls.get(calls.size() - 1).column();
      if (FilteredAggregates.countsFlags(call)) {
        // The rows that are left out made the sum 0.
        Proofs.requireRepeatable(node.input(), context);
        Expr any = Existence.of(context.copy(node.input()), context);
        result = context.call("COALESCE", result, Exprs.when(any, Literal.ZERO));
      }
      results.add(result);
    }
    Proofs.requireMovable(node, place);
    Rel rows = Filter.of(node.input(), Exprs.or(List.copyOf(seen)));
    return List.of(
        new Equivalent(
            "filtered",
            new Project(new Aggregate(rows, List.of(), calls), Item.zip(node.output(), results))));
  }
}

package dev.unknot.rule.group;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Partials;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Aggregates each branch of a UNION ALL, which then need not be stored, and may use its indexes.
 *
 * <pre>
 * (A UNION ALL B) grouped by g, SUM(x)
 *   =&gt;  (A grouped by g, SUM(x) s UNION ALL the same of B) grouped by g, SUM(s)
 * </pre>
 */
public final class AggregateEachBranch extends NodeRule {
  public AggregateEachBranch() {
    super("aggregate-each-branch", "grouped union", Stance.CAUTIOUS, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate)
        || aggregate.hasGroupingSets()
        || aggregate.calls().isEmpty()
        || Rels.hasSubquery(node)
        || !node.free().isEmpty()) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input());
    if (tables.size() != 1
        || !(tables.inner().get(0) instanceof SetOp union && union.isUnionAll())
        || Lists.any(union.output(), context::isMadeByRules)
        || Lists.any(tables.conjuncts(), Expr::hasSubquery)) {
      return List.of();
    }
    List<Expr> keys = tables.resolve(Item.values(aggregate.keys()));
    List<Expr> calls = tables.resolve(Item.values(aggregate.calls()));
    if (!Lists.all(calls, call -> Partials.addsUp(call, context))
        || !Lists.all(
            Lists.concat(keys, calls), value -> passesUnion(context.types().of(value), context))) {
      return List.of();
    }
    List<Expr> values = Lists.concat(keys, calls);
    Columns read = Columns.readBy(Lists.concat(values, tables.conjuncts()));
    List<Rel> branches = new ArrayList<>();
    for (Rel branch : union.inputs()) {
      List<Item> own = Item.zip(union.output(), branch.output());
      if (Lists.any(own, pair -> read.contains(pair.column()) && isConverted(pair, context))) {
        return List.of();
      }
      Map<Column, Expr> renamed = Item.definitions(own);
      Rel rows = Filter.of(branch, Exprs.substitute(tables.conjuncts(), renamed));
      List<Item> items = Lists.map(Exprs.substitute(values, renamed), context::item);
      branches.add(new Aggregate(rows, items, keys.size(), List.of()));
    }
    Proofs.requireMovable(node, place);
    List<Column> merged = Lists.map(branches.get(0).output(), context::twin);
    Partials partials = new Partials(context);
    for (int i = 0; i < calls.size(); i++) {
      partials.addUp(aggregate.calls().get(i), merged.get(keys.size() + i), List.of());
    }
    Rel parts = new SetOp(SetOp.UNION_ALL, branches, merged);
    return List.of(
        new Equivalent(
            "branches",
            partials.secondStep(parts, Item.zip(Item.columns(aggregate.keys()), merged))));
  }

  private static boolean passesUnion(SqlType type, Context context) {
    return context.types().groupsAsItCompares(type)
        && type.family() != Family.CHAR
        && !Types.isPlaceBound(type)
        && (Types.isExactNumber(type) || context.types().isIdentity(type));
  }

  private static boolean isConverted(Item pair, Context context) {
    SqlType own = context.types().of(pair.value());
    return !context.types().interchangeable(pair.column().type(), own)
        && !(pair.column().type().equals(own) && Types.isExactNumber(own));
  }
}

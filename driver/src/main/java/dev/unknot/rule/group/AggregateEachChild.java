package dev.unknot.rule.group;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Children;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Partials;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where each group is one row of a parent, each of its children is aggregated by itself. Children
 * then no longer multiply each other, and a page of parents can be cut first.
 *
 * <pre>
 * P left join A left join B, grouped by P's key, COUNT(DISTINCT a), MAX(b)
 *   =&gt;  P with (SELECT COUNT(DISTINCT a) FROM A ...), (SELECT MAX(b) FROM B ...)
 * </pre>
 *
 * Unnesting then offers to make each subquery a grouped join.
 */
public final class AggregateEachChild extends NodeRule {
  public AggregateEachChild() {
    super("aggregate-each-child", "fan-out", Stance.BOLD, Trigger.of("group join"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate)
        || !aggregate.isPlainlyGrouped()
        || aggregate.calls().isEmpty()
        || !node.free().isEmpty()) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input()).narrowed();
    List<Expr> keys = tables.resolve(Item.values(aggregate.keys()));
    Children split = tables.size() < 2 ? null : Children.of(tables, Columns.readBy(keys), context);
    if (split == null
        || Lists.any(
            split.children(), child -> child.inner().isEmpty() && !child.conjuncts().isEmpty())
        || !context.keys().sortsTotally(split.parent().build(), keys)) {
      return List.of();
    }
    List<Item> items = Item.zip(Item.columns(aggregate.keys()), keys);
    for (Item call : aggregate.calls()) {
      Expr value = subquery(tables.resolve(call.value()), split, context);
      if (value == null) {
        return List.of();
      }
      items.add(new Item(call.column(), value));
    }
    Proofs.requireMovable(node, place);
    Proofs.requireRepeatable(node.input(), context);
    List<Expr> tests =
        Lists.map(
            Lists.filter(split.children(), child -> !child.inner().isEmpty()),
            child -> Existence.of(context.copy(child.build()), context));
    return List.of(
        new Equivalent("subqueries", new Project(split.parent().and(tests).build(), items)));
  }

  /** Null unless the aggregate reads one child alone, and the others cannot sway it. */
  private static @Nullable Expr subquery(Expr call, Children split, Context context) {
    List<Tables> read =
        Lists.filter(split.children(), child -> child.columns().covers(call.free()));
    if (read.size() != 1
        || call.hasSubquery()
        || (split.children().size() > 1 && !Place.ignoresDuplicates(call))) {
      return null;
    }
    Tables child = read.get(0);
    Tables matches = child.inner().isEmpty() ? matches(child) : child;
    if (matches == null) {
      return null;
    }
    Rel rows = matches.build();
    Item result = context.item(Partials.leanest(call, rows, context));
    Expr value = Subquery.scalar(context.copy(new Aggregate(rows, List.of(), List.of(result))));
    return matches == child
        ? value
        : Padding.restored(call, value, false, child.columns(), context);
  }

  /** The rows of left-joined tables, but for the one row of NULLs where the first has no match. */
  private static @Nullable Tables matches(Tables child) {
    Tables.Outer first = child.outer().get(0);
    boolean chained =
        Lists.all(
            child.outer().subList(1, child.outer().size()),
            outer ->
                Nulls.rejected(outer.on())
                    .intersects(child.columns().minus(outer.rel().columns())));
    return chained ? child.without(first.rel()).ledBy(first.rel()).and(first.on()) : null;
  }
}

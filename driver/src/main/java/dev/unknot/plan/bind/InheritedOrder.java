package dev.unknot.plan.bind;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * People rely on the order of a derived table reaching its reader, and a join would lose it. So the
 * result, a LIMIT, a numbering or a collecting aggregate above one is given that order as its own.
 */
final class InheritedOrder {
  private final Context context;
  private final Hazards hazards;

  /** A plan whose rows come in the order of some values over its output. */
  private record Sorted(Rel rel, List<Expr> keys, List<String> directions) {}

  InheritedOrder(Context context, Hazards hazards) {
    this.context = context;
    this.hazards = hazards;
  }

  /** The order of the root matters only if its rows are {@code delivered} to the caller. */
  Plan stated(Plan plan, boolean delivered) {
    Map<Cte, Rel> bodies = new LinkedHashMap<>();
    plan.bodies().forEach((cte, body) -> bodies.put(cte, Rels.transform(body, this::node)));
    Rel root = Rels.transform(plan.root(), this::node);
    Sorted rows =
        delivered && root instanceof Project && !onlyLists(root, true)
            ? sorted(root.input(), false)
            : null;
    return new Plan(
        rows == null
            ? root
            : root.withInput(new Order(rows.rel, rows.keys, rows.directions, Order.Cut.NONE)),
        bodies);
  }

  /** Whether nothing that a rule could turn into a join stands between a sort and its reader. */
  private static boolean onlyLists(Rel rel, boolean top) {
    return rel instanceof Order
        || (rel instanceof Project
            && (!Rels.hasSubquery(rel) || (top && rel.input() instanceof Order))
            && onlyLists(rel.input(), false));
  }

  private Rel node(Rel rel) {
    if (rel instanceof Aggregate aggregate
        && Lists.any(aggregate.calls(), call -> collects(call.value()))) {
      return collecting(aggregate);
    } else if (rel instanceof Window
        && context.has(Meaning.KEEPS_DERIVED_ORDER)
        && Lists.all(rel.expressions(), InheritedOrder::onlyNumbers)) {
      Sorted rows = sorted(rel.input(), false);
      return rows == null
          ? rel
          : rel.withInput(rows.rel)
              .mapExpressions(
                  over ->
                      new Call(
                          Op.over(((Call) over).op().partitions(), rows.directions),
                          Lists.concat(over.operands(), rows.keys)));
    } else if (rel instanceof Project
        && rel.input() instanceof Order cut
        && cut.expressions().isEmpty()
        && cut.cut().limit() != null
        && !(cut.input() instanceof Filter && Rels.hasSubquery(cut.input()))) {
      Sorted rows = sorted(cut.input(), false);
      return rows == null
          ? rel
          : rel.withInput(new Order(rows.rel, rows.keys, rows.directions, cut.cut()));
    }
    return rel;
  }

  private static boolean onlyNumbers(Expr over) {
    return Window.sortKeys(over).isEmpty() && Exprs.function(over).op().name().equals("ROW_NUMBER");
  }

  /** Whether an aggregate's result shows the order in which its rows came. */
  private static boolean collects(Expr call) {
    Op function = Exprs.function(call).op();
    return !function.promises(Promise.ORDER_FREE)
        && !function.isOrdered()
        && !(function.isDistinct() && function.promises(Promise.SORTABLE));
  }

  private Rel collecting(Aggregate aggregate) {
    List<Call> open =
        Lists.map(
            Lists.filter(Item.values(aggregate.calls()), InheritedOrder::collects),
            Exprs::function);
    Sorted rows =
        Lists.all(open, call -> call.op().promises(Promise.SORTABLE))
            ? sorted(aggregate.input(), true)
            : null;
    if (rows != null) {
      return changed(
          aggregate.withInput(rows.rel),
          open,
          call ->
              new Call(
                  call.op().orderedBy(rows.directions), Lists.concat(call.operands(), rows.keys)));
    }
    Rel source = source(aggregate.input());
    if (source instanceof Order) {
      hazards.add(
          open.get(0).op().name()
              + " takes its order from a derived table, which a join would lose");
    }
    // The order of an array's members has no key. Without a value for no rows, it is never joined.
    return source instanceof Expand && aggregate.isUngrouped()
        ? changed(aggregate, open, InheritedOrder::withoutEmptyValue)
        : aggregate;
  }

  private static Rel changed(Rel aggregate, List<Call> calls, Function<Call, Expr> change) {
    return aggregate.mapExpressions(
        value ->
            Exprs.replace(
                value,
                part ->
                    part instanceof Call call && calls.contains(call) ? change.apply(call) : null));
  }

  private static Expr withoutEmptyValue(Call call) {
    Builtin known = Objects.requireNonNull(call.op().builtin());
    Set<Promise> rest =
        Set.copyOf(Lists.filter(known.promises(), promise -> promise != Promise.NULL_ON_EMPTY));
    return new Call(
        call.op().bound(new Builtin(known.role(), known.result(), rest)), call.operands());
  }

  /** The node that decides in which order rows come, if the database reads joins from the left. */
  private static Rel source(Rel rel) {
    if (rel instanceof CteScan scan) {
      return source(scan.cte().definition());
    } else if (rel instanceof Scan scan && scan.source().view() != null) {
      return source(scan.source().view());
    }
    boolean passes =
        rel instanceof Project
            || rel instanceof Filter
            || rel instanceof Fence
            || rel instanceof Join
            || (rel instanceof Order order && order.keys().isEmpty());
    return passes ? source(rel.input()) : rel;
  }

  /** The plan with the keys of its order among its columns; null if it has no order to state. */
  private @Nullable Sorted sorted(Rel rel, boolean throughJoins) {
    if (rel instanceof Order order && !order.keys().isEmpty()) {
      boolean kept = order.cut().limit() != null || context.has(Meaning.KEEPS_DERIVED_ORDER);
      boolean repeatable =
          !Lists.any(
              order.keys(),
              key ->
                  key.hasSubquery()
                      || key.free().isEmpty()
                      || PlanHazards.isRandom(key)
                      || context.types().hasHiddenDigits(key));
      return kept && repeatable ? new Sorted(rel, order.keys(), order.directions()) : null;
    }
    if (rel instanceof CteScan scan && !scan.cte().isRecursive()) {
      // Other readers share its columns, so the keys must be among them.
      Sorted body = sorted(scan.cte().definition(), false);
      return body == null || body.rel != scan.cte().definition()
          ? null
          : new Sorted(
              rel,
              Exprs.substitute(
                  body.keys, Item.definitions(Item.zip(scan.sources(), scan.output()))),
              body.directions);
    }
    boolean passes =
        rel instanceof Project
            || rel instanceof Filter
            || rel instanceof Fence
            || (rel instanceof Order && rel.expressions().isEmpty())
            || (throughJoins && rel instanceof Join);
    Sorted below = passes ? sorted(rel.input(), throughJoins) : null;
    if (below == null) {
      return null;
    } else if (!(rel instanceof Project)) {
      return new Sorted(
          rel.mapInputs(input -> input == rel.input() ? below.rel : input),
          below.keys,
          below.directions);
    }
    List<Item> items = new ArrayList<>(((Project) rel).items());
    Map<Column, Expr> shown = new HashMap<>();
    List<Expr> keys = new ArrayList<>();
    for (Expr key : below.keys) {
      // A COLLATE stays on the key, so only the columns that it reads are carried up.
      for (Column column : key.free().within(below.rel.columns())) {
        if (!Item.values(items).contains(column)) {
          items.add(context.item(column));
        }
        shown.put(column, items.get(Item.values(items).indexOf(column)).column());
      }
      keys.add(Exprs.substitute(key, shown));
    }
    boolean same = below.rel == rel.input() && items.size() == rel.output().size();
    return new Sorted(same ? rel : new Project(below.rel, items), keys, below.directions);
  }
}

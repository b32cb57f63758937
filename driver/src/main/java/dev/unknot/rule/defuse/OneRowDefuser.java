package dev.unknot.rule.defuse;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Defuses a plan of at most one row, whose conditions can fail too. A row on which one fails, and
 * which no other rejects, is let through to set the status of the result.
 */
public final class OneRowDefuser {

  private final Defuser defuser;
  private final Values values;
  private final Context context;

  /** Rows, some of which are there only because they have this status. */
  private record Doubtful(Rel rows, @Nullable Expr status) {}

  /** The methods are like {@link Defuser#of}, and leave their notes with that defuser. */
  public OneRowDefuser(Defuser defuser, Context context) {
    this.defuser = defuser;
    this.values = defuser.values();
    this.context = context;
  }

  /** An ungrouped aggregate that needs all of its rows. */
  public @Nullable Rel aggregate(Aggregate aggregate) {
    Doubtful input = rows(aggregate.input());
    List<Item> calls = input == null ? List.of() : calls(aggregate);
    if (input == null || calls.isEmpty()) {
      return null;
    } else if (input.status != null) {
      Item worst = context.item("status", context.call("MAX", input.status));
      calls.add(worst);
      taint(aggregate.output(), worst.column());
    }
    return new Aggregate(input.rows, List.of(), calls);
  }

  /**
   * Counts, of which the first settles the matter unless it is 0. They count only the sure rows.
   */
  public @Nullable Rel counts(Aggregate aggregate) {
    Doubtful input = rows(aggregate.input());
    List<Item> counts = input == null ? List.of() : calls(aggregate);
    if (input == null || !Item.columns(counts).equals(aggregate.output())) {
      return null;
    }
    Expr status = input.status;
    if (status == null) {
      return new Aggregate(input.rows, List.of(), counts);
    }
    Expr counted =
        Exprs.or(
            Lists.map(
                Item.values(counts),
                count -> count.operands().isEmpty() ? Literal.TRUE : count.operands().get(1)));
    Item worst =
        context.item(
            "status",
            context.filtered(context.call("MAX", status), Exprs.conjuncts(List.of(counted))));
    Column found = aggregate.output().get(0);
    values.define(
        found,
        new Defused(found, Exprs.when(Exprs.equal(found, Literal.ZERO), worst.column()), null));
    List<Expr> sure = List.of(Exprs.isNull(status));
    List<Item> calls =
        Lists.map(counts, count -> new Item(count.column(), context.filtered(count.value(), sure)));
    return new Aggregate(input.rows, List.of(), Lists.concat(calls, List.of(worst)));
  }

  /** The first row in an order. Each of its columns fails with it. */
  public @Nullable Rel firstRow(Order order) {
    if (!order.cut().equals(Order.Cut.FIRST) || !order.distinctOn().isEmpty()) {
      return defuser.of(order);
    }
    Rel source = order.input();
    Doubtful input = rows(source);
    if (input == null) {
      return null;
    }
    List<Item> items = defuser.define(Region.of(source).restoring(source.output()), values::of);
    Item status = input.status == null ? null : context.item("status", input.status);
    List<Expr> keys = values.allCompared(order.expressions());
    Rel rows =
        new Project(input.rows, status == null ? items : Lists.concat(items, List.of(status)));
    if (keys == null) {
      return null;
    } else if (status != null) {
      taint(source.output(), status.column());
    }
    return order.with(List.of(rows), keys, List.of());
  }

  private List<Item> calls(Aggregate aggregate) {
    List<Expr> calls = Region.of(aggregate.input()).resolve(aggregate.expressions());
    return defuser.define(Item.zip(aggregate.output(), calls), defuser::call);
  }

  private void taint(List<Column> columns, Column status) {
    for (Column column : columns) {
      Defused own = values.of(column);
      Expr any = values.firstOf(Arrays.asList(status, own.status()));
      values.define(
          column, own.value() == null ? Defused.IMPOSSIBLE : new Defused(column, any, null));
    }
  }

  /** The rows have the columns of the region's leaves. */
  private @Nullable Doubtful rows(Rel rel) {
    Region region = Region.of(rel);
    Rel product = defuser.of(Region.build(region.leaves(), List.of()));
    if (product == null) {
      return null;
    }
    List<Expr> conjuncts = new ArrayList<>();
    List<@Nullable Expr> statuses = new ArrayList<>();
    for (Expr conjunct : region.conjuncts()) {
      // A condition that could be a key must stay as plain as it is.
      boolean local = Lists.any(region.leaves(), leaf -> leaf.columns().covers(conjunct.free()));
      Defused form =
          local && !conjunct.hasSubquery() ? values.strictly(conjunct) : Defused.IMPOSSIBLE;
      form = form.value() == null ? values.of(conjunct) : form;
      if (form.value() == null) {
        return null;
      }
      conjuncts.add(form.orFails());
      statuses.add(form.status());
    }
    return new Doubtful(Filter.of(product, conjuncts), values.firstOf(statuses));
  }
}

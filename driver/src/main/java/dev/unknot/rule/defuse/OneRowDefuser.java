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
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Defuses an ungrouped aggregate whose conditions can fail too. A row on which one fails, and which
 * no other rejects, is let through to set the status of the result.
 */
public final class OneRowDefuser {

  private OneRowDefuser() {}

  /**
   * Like {@link Defuser#of}.
   *
   * @param stopsAtFirstRow whether it only counts rows, and one in the first count settles the
   *     matter
   */
  public static @Nullable Rel apply(
      Aggregate aggregate, boolean stopsAtFirstRow, Defuser defuser, Context context) {
    Region region = Region.of(aggregate.input());
    Rel product = defuser.of(Region.build(region.leaves(), List.of()));
    Values values = defuser.values();
    List<Expr> conjuncts = new ArrayList<>();
    List<@Nullable Expr> statuses = new ArrayList<>();
    for (Expr conjunct : product == null ? List.<Expr>of() : region.conjuncts()) {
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
    if (product == null) {
      return null;
    }
    List<Item> written = Item.zip(aggregate.output(), region.resolve(aggregate.expressions()));
    Expr status = values.firstOf(statuses);
    List<Item> calls = defuser.define(written, defuser::call);
    if (status != null && stopsAtFirstRow) {
      calls = unlessFound(calls, aggregate.output(), status, values, context);
    } else if (status != null) {
      Item worst = context.item("status", context.call("MAX", status));
      calls.add(worst);
      for (Column column : aggregate.output()) {
        Defused own = values.of(column);
        Expr any = values.firstOf(Arrays.asList(worst.column(), own.status()));
        values.define(
            column, own.value() == null ? Defused.IMPOSSIBLE : new Defused(column, any, null));
      }
    }
    return calls.isEmpty() ? null : new Aggregate(Filter.of(product, conjuncts), List.of(), calls);
  }

  /** Counts only the sure rows. The others matter if the first count is 0 and they could count. */
  private static List<Item> unlessFound(
      List<Item> counts, List<Column> output, Expr status, Values values, Context context) {
    if (!Item.columns(counts).equals(output)) {
      return List.of();
    }
    List<Expr> conditions =
        Lists.map(
            Item.values(counts),
            count -> count.operands().isEmpty() ? Literal.TRUE : count.operands().get(1));
    Item worst =
        context.item(
            "status",
            context.filtered(
                context.call("MAX", status), Exprs.conjuncts(List.of(Exprs.or(conditions)))));
    Column found = output.get(0);
    values.define(
        found,
        new Defused(found, Exprs.when(Exprs.equal(found, Literal.ZERO), worst.column()), null));
    List<Expr> sure = List.of(Exprs.isNull(status));
    return Lists.concat(
        Lists.map(counts, count -> new Item(count.column(), context.filtered(count.value(), sure))),
        List.of(worst));
  }
}

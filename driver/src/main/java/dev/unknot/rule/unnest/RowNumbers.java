package dev.unknot.rule.unnest;

import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIMIT and OFFSET for each binding, as conditions on a row's number within its binding. */
final class RowNumbers {
  private RowNumbers() {}

  /** The input's rows that the cut keeps, where the keys tell the bindings apart. */
  static Rel cut(Order order, List<Expr> sortKeys, Rel input, List<Column> keys, Pass pass) {
    Context context = pass.context();
    Order.Cut cut = order.cut();
    if (!order.distinctOn().isEmpty() && cut.equals(Order.Cut.NONE) && !order.keys().isEmpty()) {
      // The first row of each kind within a binding.
      int sorting = order.keys().size();
      List<Expr> kinds = Lists.concat(keys, sortKeys.subList(sorting, sortKeys.size()));
      return new Order(
          input,
          Lists.concat(Lists.concat(keys, sortKeys.subList(0, sorting)), kinds),
          Lists.concat(Collections.nCopies(keys.size(), ""), order.directions()),
          Order.Cut.NONE);
    }
    Long offset = cut.offset() == null ? Long.valueOf(0) : Literal.integer(cut.offset());
    if (offset == null
        || offset < 0
        || !order.distinctOn().isEmpty()
        || (cut.withTies() && offset > 0)) {
      throw new Declined(
          "a correlated subquery has a LIMIT after DISTINCT ON, or an OFFSET that is not a number");
    } else if (sortKeys.isEmpty() && !context.keys().atMostOneRow(order.input())) {
      throw new Declined(
          "a correlated subquery has LIMIT without ORDER BY, so its rows depend on the plan");
    } else if (Lists.any(
        sortKeys, key -> key.free().isEmpty() || context.types().hasHiddenDigits(key))) {
      throw new Declined("a correlated subquery is sorted by a constant or a quotient");
    } else if (!context.keys().isTotal(order)) {
      pass.cutOpenOrder();
    }
    // Not every database numbers rows without an order.
    List<Expr> ordering = sortKeys.isEmpty() ? List.of(keys.get(0)) : sortKeys;
    List<String> directions = sortKeys.isEmpty() ? List.of("") : order.directions();
    List<Expr> operands =
        Lists.concat(
            List.of(context.call(cut.withTies() ? "RANK" : "ROW_NUMBER")),
            Lists.concat(keys, ordering));
    Item number = context.item("place", new Call(Op.over(keys.size(), directions), operands));
    return Filter.of(
        new Window(input, List.of(number)), kept(number.column(), cut.limit(), offset, context));
  }

  private static List<Expr> kept(Column place, @Nullable Expr limit, long offset, Context context) {
    Long count = Literal.integer(limit);
    if (count != null && count == 1) {
      return List.of(Exprs.equal(place, Literal.of(offset + 1)));
    }
    List<Expr> kept =
        new ArrayList<>(
            offset > 0 ? List.of(Exprs.compare(place, ">", Literal.of(offset))) : List.of());
    if (count != null && count >= 0) {
      kept.add(Exprs.compare(place, "<=", Literal.of(offset + count)));
    } else if (limit != null) {
      // NULL or a negative number is either an error, which the test raises, or no limit at all.
      Expr rows = new Call(Op.cast(context.dialect().bigIntegerType()), limit);
      Expr position =
          offset == 0
              ? place
              : Exprs.arithmetic(
                  new Call(Op.cast(context.dialect().bigIntegerType()), place),
                  "-",
                  Literal.of(offset));
      Expr beyond =
          Exprs.and(
              List.of(Exprs.compare(rows, ">=", Literal.ZERO), Exprs.compare(position, ">", rows)));
      kept.addAll(
          List.of(
              allowsRows(limit, context),
              Exprs.equal(Exprs.when(beyond, Literal.ZERO, Literal.ONE), Literal.ONE)));
    }
    return kept;
  }

  /** Whether a limit lets any row through, by the database's own rules. */
  static Expr allowsRows(Expr limit, Context context) {
    Rel one = new Order(OneRow.INSTANCE, List.of(), List.of(), new Order.Cut(limit, null, false));
    return Exprs.isNotNull(Subquery.scalar(new Project(one, List.of(context.item(Literal.ONE)))));
  }
}

package dev.unknot.rule;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan that only filters and projects the one row of an ungrouped aggregate.
 *
 * @param having conditions on that row
 * @param values the plan's output, in terms of the aggregate's
 */
public record AggregateQuery(Aggregate aggregate, List<Expr> having, List<Expr> values) {
  public static @Nullable AggregateQuery of(Rel plan) {
    if (plan instanceof Aggregate aggregate) {
      return aggregate.isUngrouped()
          ? new AggregateQuery(aggregate, List.of(), List.copyOf(plan.output()))
          : null;
    }
    boolean transparent =
        plan instanceof Project
            || plan instanceof Filter
            || (plan instanceof Order order && keepsFirstRow(order));
    AggregateQuery below = transparent ? of(plan.input()) : null;
    if (below == null || plan instanceof Order) {
      return below;
    }
    List<Expr> own =
        Exprs.substitute(
            plan.expressions(), Item.definitions(Item.zip(plan.input().output(), below.values)));
    if (Lists.any(own, value -> value.size() > 2_000)) {
      return null;
    }
    return plan instanceof Filter
        ? new AggregateQuery(below.aggregate, Lists.concat(below.having, own), below.values)
        : new AggregateQuery(below.aggregate, below.having, own);
  }

  /** Whether a plan has a first row with the cut exactly when it has one without. */
  public static boolean keepsFirstRow(Order order) {
    Long limit = Literal.integer(order.cut().limit());
    return (order.cut().offset() == null || Literal.ZERO.equals(order.cut().offset()))
        && (order.cut().limit() == null || (limit != null && limit > 0));
  }

  /**
   * The value of this plan as a scalar subquery, to be computed in the subquery's place.
   *
   * @throws Declined if it would have another type there
   */
  public Expr scalar(Context context) {
    Expr value = values.get(0);
    boolean adapts =
        value instanceof Marker
            || value.equals(Literal.NULL)
            || context.types().adaptsCollation(value);
    if (having.isEmpty() && !(value instanceof Marker) && !(adapts && value instanceof Literal)) {
      return value;
    } else if (value instanceof Marker
        || value.equals(Literal.NULL)
        || hasAffinity(value, aggregate, context)) {
      throw new Declined("the value of a subquery would change its type if it were moved");
    }
    return Exprs.when(
        having.isEmpty() ? Exprs.equal(Literal.ONE, Literal.ONE) : Exprs.and(having), value);
  }

  /** Whether CASE would drop an affinity that the value has. */
  public static boolean hasAffinity(Expr value, Rel own, Context context) {
    return context.has(Meaning.AFFINITY)
        && (Exprs.is(value, Op.Kind.CAST)
            || value instanceof Subquery
            || (value instanceof Column && !own.columns().contains(value)));
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Existence;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the tests that ask of a scalar subquery only whether it met a row. */
final class ExistenceTests {
  private ExistenceTests() {}

  /** The expression with EXISTS for each such test; itself if it has none. */
  static Expr respelled(Expr expression, Context context) {
    if (!expression.hasSubquery()) {
      return expression;
    }
    Expr mapped = Exprs.mapOperands(expression, operand -> respelled(operand, context));
    ZeroTest zero = ZeroTest.of(mapped, value -> anyCounted(value, context) != null, context);
    boolean present = Exprs.is(mapped, Kind.IS_NOT_NULL);
    Expr exists =
        zero != null
            ? anyCounted(zero.value(), context)
            : present || Exprs.is(mapped, Kind.IS_NULL)
                ? anyValue(mapped.operands().get(0), context)
                : null;
    // The database may turn EXISTS into a lookup.
    if (exists == null
        || Lists.any(exists.free(), outer -> context.types().mayCompareRoughly(outer.type()))) {
      return mapped;
    }
    return (zero == null ? present : zero.some()) ? exists : Exprs.not(exists);
  }

  /** That a count, or a sum of counts, is not zero; null for other values. */
  private static @Nullable Expr anyCounted(Expr value, Context context) {
    if (value instanceof Call sum && sum.kind() == Kind.ARITHMETIC && sum.op().name().equals("+")) {
      Expr left = anyCounted(sum.operand(0), context);
      Expr right = anyCounted(sum.operand(1), context);
      return left == null || right == null ? null : Exprs.or(List.of(left, right));
    }
    Rel rows = countedRows(value, false, context);
    return rows == null ? null : Existence.of(rows, context);
  }

  /** That a correlated subquery's first value, or its MIN or MAX, is not NULL; null for others. */
  private static @Nullable Expr anyValue(Expr value, Context context) {
    if (!(value instanceof Subquery scalar && scalar.kind() == SubqueryKind.SCALAR)
        || !scalar.isCorrelated()
        || context.staysCorrelated(scalar)) {
      return null;
    } else if (scalar.plan() instanceof Project list && list.input() instanceof Order first) {
      Column shown = list.output().get(0);
      return first.cut().equals(Order.Cut.FIRST)
              && Types.isExactNumber(shown.type())
              && context.nulls().neverNull(list).contains(shown)
              && !context.failures().canFail(value)
          ? Existence.of(first.input(), context)
          : null;
    }
    Aggregate whole = soleAggregate(value, context);
    return whole != null
            && whole.expressions().get(0) instanceof Call extreme
            && extreme.op().isExtreme()
            && extreme.operand(0) instanceof Column column
            && column.type().family() != SqlType.Family.UNKNOWN
            && !Types.isPlaceBound(column.type())
        ? Existence.of(Filter.of(whole.input(), Exprs.isNotNull(column)), context)
        : null;
  }

  /** The aggregate whose one result is all that a scalar subquery gives; else null. */
  private static @Nullable Aggregate soleAggregate(Expr value, Context context) {
    AggregateQuery query =
        value instanceof Subquery subquery && subquery.kind() == SubqueryKind.SCALAR
            ? AggregateQuery.of(subquery.plan())
            : null;
    return query == null
            || !query.having().isEmpty()
            || !query.values().equals(query.aggregate().output())
            || context.failures().canFail(value)
        ? null
        : query.aggregate();
  }

  /** The rows that a subquery only counts, or if not exactly, whose values it does; else null. */
  static @Nullable Rel countedRows(Expr value, boolean exactly, Context context) {
    Aggregate whole = soleAggregate(value, context);
    if (whole == null
        || !(whole.expressions().get(0) instanceof Call count)
        || !count.op().name().equals("COUNT")
        || (exactly && count.op().isDistinct())
        || count.operands().size() > 1) {
      return null;
    }
    List<Expr> counted =
        Lists.filter(count.operands(), operand -> Literal.integer(operand) == null);
    boolean scalar =
        Lists.all(
            counted, operand -> context.types().of(operand).family() != SqlType.Family.UNKNOWN);
    return scalar ? Filter.of(whole.input(), Lists.map(counted, Exprs::isNotNull)) : null;
  }
}

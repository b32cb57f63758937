package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.sql.Op;

/**
 * Without groups, H2 ignores a FILTER that it folds into a constant, if it can take the aggregate
 * from the table's size or an index.
 *
 * <p>Evidence: {@code count-of-nothing-beside-a-count-of-all}.
 */
final class IgnoredConstantFilters extends Quirk {
  static final Quirk QUIRK = new IgnoredConstantFilters();

  private IgnoredConstantFilters() {
    super(Product.H2);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Aggregate groups && groups.isUngrouped()
                ? rel.mapExpressions(value -> fromRows(value, context))
                : rel);
  }

  /** The aggregate in a spelling that neither the table's size nor an index can answer. */
  private static Expr fromRows(Expr value, Context context) {
    if (!Exprs.is(value, Op.Kind.FILTER)) {
      return value;
    }
    Call function = Exprs.function(value);
    if (function.op().name().equals("COUNT")) {
      return FragileFilteredGroups.withoutFilter(value, context);
    }
    return function.op().name().matches("MIN|MAX|MEDIAN")
        ? new Call(
            Op.FILTER,
            Exprs.mapOperands(function, operand -> context.call("COALESCE", operand, Literal.NULL)),
            value.operands().get(1))
        : value;
  }
}

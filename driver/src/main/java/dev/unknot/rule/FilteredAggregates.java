package dev.unknot.rule;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;

/** Which aggregates may be given a condition. Without FILTER, that takes a CASE. */
public final class FilteredAggregates {
  private FilteredAggregates() {}

  /** Whether this pass avoids whatever might widen a type, for when the other forms do. */
  public static boolean keepsTypes(Pass pass) {
    return pass.takes("types", "exact", Stance.SPARE);
  }

  public static boolean mayFilter(Expr aggregate, Pass pass) {
    Context context = pass.context();
    Call function = Exprs.function(aggregate);
    if (context.has(Feature.FILTER_CLAUSE) || function.operands().isEmpty()) {
      return true;
    }
    // CASE changes the type of an enum, a bit field or a document, and may widen an integer.
    SqlType type = context.types().of(function);
    boolean mayWiden =
        function.op().isExtreme()
            && type.family() != SqlType.Family.DECIMAL
            && type.family() != SqlType.Family.DATE;
    return function.op().promises(Promise.SKIPS_NULLS)
        && !(function.operand(0) instanceof Column column
            && column.type().family() == SqlType.Family.UNKNOWN)
        && !(mayWiden && keepsTypes(pass));
  }
}

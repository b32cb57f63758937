package dev.unknot.rule;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        && !(function.op().isExtreme() && (isSinglePrecision(type) || isUnsignedDecimal(type)))
        && !(mayWiden && keepsTypes(pass));
  }

  /** How many digits its text has depends on the expression that it comes through. */
  private static boolean isSinglePrecision(SqlType type) {
    return type.family() == SqlType.Family.FLOAT && !type.name().startsWith("double");
  }

  /** CASE makes it signed. */
  private static boolean isUnsignedDecimal(SqlType type) {
    return type.family() == SqlType.Family.DECIMAL && type.is(SqlType.Mark.UNSIGNED);
  }

  /** What a row must meet to count; null if any may. */
  public static @Nullable Expr condition(Expr call) {
    if (Exprs.is(call, Kind.FILTER)) {
      return call.operands().get(1);
    } else if (!Exprs.function(call).op().promises(Promise.SKIPS_NULLS)
        || call.operands().isEmpty()
        || !Exprs.is(call.operands().get(0), Kind.CASE)) {
      return null;
    }
    List<Expr> arms = call.operands().get(0).operands();
    boolean skips = arms.size() == 2 || (arms.size() == 3 && arms.get(2).equals(Literal.NULL));
    return skips || countsFlags(call) ? arms.get(0) : null;
  }

  /** {@code SUM(CASE WHEN p THEN 1 ELSE 0 END)}. */
  public static boolean countsFlags(Expr call) {
    return call instanceof Call sum
        && sum.op().name().equals("SUM")
        && Exprs.is(sum.operand(0), Kind.CASE)
        && sum.operand(0).operands().size() == 3
        && Literal.integer(sum.operand(0).operands().get(1)) != null
        && sum.operand(0).operands().get(2).equals(Literal.ZERO);
  }
}

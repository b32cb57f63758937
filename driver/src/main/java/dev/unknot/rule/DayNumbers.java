package dev.unknot.rule;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;

/**
 * Where the day of a date of zeros equals itself, and yet is NULL once it is stored or tested, days
 * that tie a subquery to its outer row are compared as numbers. Those can be keys.
 */
public final class DayNumbers {
  private DayNumbers() {}

  public static Rel inCorrelations(Rel plan, Context context) {
    return context.has(Meaning.STORES_ZERO_DAYS_AS_NULL)
        ? Rels.mapAllExpressions(
            plan, test -> test.free().intersects(plan.free()) ? compared(test, context) : test)
        : plan;
  }

  private static Expr compared(Expr test, Context context) {
    return Exprs.is(test, Kind.COMPARE)
            && Lists.any(test.operands(), DayNumbers::isDayOfColumn)
            && Lists.all(
                test.operands(),
                side ->
                    context.types().of(side).family() == Family.DATE
                        && (side instanceof Column || isDayOfColumn(side)))
        ? Exprs.mapOperands(test, side -> number(side, context))
        : test;
  }

  /** The day of a text is also NULL if the text is no date, which is not a day of zeros. */
  private static boolean isDayOfColumn(Expr value) {
    return value instanceof Call call
        && call.op().name().equalsIgnoreCase("DATE")
        && call.operand(0) instanceof Column column
        && Types.isTemporal(column.type());
  }

  private static Expr number(Expr day, Context context) {
    Expr digits = new Call(Op.cast(context.dialect().bigIntegerType()), day);
    return day instanceof Column
        ? digits
        : Exprs.when(
            Exprs.isNotNull(day.operands().get(0)), context.call("COALESCE", digits, Literal.ZERO));
  }
}

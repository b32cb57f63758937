package dev.unknot.rule.range;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Nature;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import org.jspecify.annotations.Nullable;

/** The first day of a period that bound values name, as the database computes it from them. */
final class BoundDays {
  private BoundDays() {}

  /** Null unless the marker is a day. */
  static @Nullable Expr day(Marker marker, Context context) {
    if (context.has(Meaning.AFFINITY)) {
      return context.assumptions().is(marker, Nature.DAY) ? marker : null;
    }
    return context.assumptions().kind(marker) == BoundValues.Kind.DATE
            || context.assumptions().is(marker, Nature.DAY)
        ? new Call(Op.cast("DATE"), marker)
        : null;
  }

  /** Null unless the marker is the text of a day or a month, whichever the unit is. */
  static @Nullable Expr spelled(Marker marker, DatePart.Unit unit, Context context) {
    if (unit == DatePart.Unit.DAY) {
      return context.assumptions().is(marker, Nature.DAY) ? day(marker, context) : null;
    }
    return unit == DatePart.Unit.MONTH && context.assumptions().is(marker, Nature.MONTH)
        ? joined(context, marker, DayRange.text("-01"))
        : null;
  }

  /** Null unless the numbers, which are literals or markers, are a year and a month. */
  static @Nullable Expr numbered(Expr year, Expr month, Context context) {
    return is(year, Nature.YEAR_NUMBER, context) && is(month, Nature.MONTH_NUMBER, context)
        ? joined(context, year, DayRange.text("-"), month, DayRange.text("-01"))
        : null;
  }

  private static boolean is(Expr number, Nature nature, Context context) {
    return number instanceof Marker marker
        ? context.assumptions().is(marker, nature)
        : nature.describes(Literal.integer(number));
  }

  private static Expr joined(Context context, Expr... parts) {
    return context.has(Meaning.AFFINITY)
        ? new Call(Op.spelled(Kind.OPERATOR, "||", "", " || ", ""), parts)
        : new Call(Op.cast("DATE"), context.call("CONCAT", parts));
  }
}

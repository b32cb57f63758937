package dev.unknot.rule.combine;

import dev.unknot.plan.Call;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises filters that put one exact number into ranges which do not overlap. */
final class Buckets {
  private Buckets() {}

  /** The values between two bounds, each of which is moved inwards a little if it is open. */
  private record Range(Expr value, double low, double high) {}

  /** Whether no row can pass two of the filters. */
  static boolean areDisjoint(Collection<Expr> filters, Types types) {
    List<Range> ranges = new ArrayList<>();
    for (Expr filter : filters) {
      Range range = range(filter, types);
      if (range == null
          || Lists.any(
              ranges,
              other ->
                  !other.value.equals(range.value)
                      || (other.low <= range.high && range.low <= other.high))) {
        return false;
      }
      ranges.add(range);
    }
    return true;
  }

  private static @Nullable Range range(Expr filter, Types types) {
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    Expr value = null;
    for (Expr conjunct : Exprs.conjuncts(List.of(filter))) {
      List<Expr> operands = conjunct.operands();
      if (!(Exprs.is(conjunct, Kind.COMPARE) || Exprs.is(conjunct, Kind.BETWEEN))
          || (value != null && !value.equals(operands.get(0)))) {
        return null;
      }
      value = operands.get(0);
      Long first = Literal.integer(operands.get(1));
      Long last = Literal.integer(operands.get(operands.size() - 1));
      String symbol = operands.size() == 3 ? "=" : ((Call) conjunct).op().name();
      if (first == null
          || last == null
          || symbol.equals("<>")
          || Math.max(Math.abs(first), Math.abs(last)) > Integer.MAX_VALUE) {
        return null;
      }
      // A quarter, so that x > 1 and x < 2 are still seen to overlap.
      double inwards = symbol.endsWith("=") ? 0 : 0.25;
      low = symbol.startsWith("<") ? low : Math.max(low, first + inwards);
      high = symbol.startsWith(">") ? high : Math.min(high, last - inwards);
    }
    return value != null && Types.isExactNumber(types.of(value))
        ? new Range(value, low, high)
        : null;
  }
}

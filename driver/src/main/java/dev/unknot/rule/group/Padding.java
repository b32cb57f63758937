package dev.unknot.rule.group;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.plan.Call;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Nulls;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an aggregate makes of the row of NULLs that an outer join gives for no match. */
final class Padding {
  private Padding() {}

  /**
   * An aggregate's value over an outer join; null if that is not known.
   *
   * @param matched its value over the matches alone
   * @param missing whether that is NULL where there is no match, and not its value over no rows
   */
  static @Nullable Expr restored(
      Expr aggregate, Expr matched, boolean missing, Columns padded, Context context) {
    Call function = Exprs.function(aggregate);
    if (isIgnored(aggregate, padded)) {
      boolean counts = function.op().promises(Promise.ZERO_ON_EMPTY);
      return !missing || function.op().promises(Promise.NULL_ON_EMPTY)
          ? matched
          : counts ? context.call("COALESCE", matched, Literal.ZERO) : null;
    } else if (aggregate != function) {
      return null;
    } else if (function.operands().isEmpty() && function.op().name().equals("COUNT")) {
      Expr count = missing ? matched : context.call("NULLIF", matched, Literal.ZERO);
      return context.call("COALESCE", count, Literal.ONE);
    }
    Expr padding =
        function.op().name().equals("SUM") ? constant(function.operand(0), padded, context) : null;
    return padding == null ? null : context.call("COALESCE", matched, padding);
  }

  /** The integer that a value gives for no match, provided that it is NULL for no row. */
  private static @Nullable Expr constant(Expr value, Columns padded, Context context) {
    List<Expr> operands = value.operands();
    Expr last = operands.isEmpty() ? value : operands.get(operands.size() - 1);
    boolean flag =
        Exprs.is(value, Kind.CASE)
            && operands.size() == 3
            && rejects(operands.get(0), padded)
            && Literal.integer(operands.get(1)) != null;
    boolean defaulted =
        value instanceof Call call
            && call.op().name().equals("COALESCE")
            && operands.size() == 2
            && isNull(operands.get(0), padded)
            && context.types().of(value).family() == Family.INTEGER;
    return (flag || defaulted) && Literal.integer(last) != null ? last : null;
  }

  /** Whether it skips every row in which all of these columns are NULL. */
  private static boolean isIgnored(Expr aggregate, Columns padded) {
    Call function = Exprs.function(aggregate);
    return (Exprs.is(aggregate, Kind.FILTER) && rejects(aggregate.operands().get(1), padded))
        || (function.op().promises(Promise.SKIPS_NULLS)
            && !function.operands().isEmpty()
            && isNull(function.operand(0), padded));
  }

  private static boolean rejects(Expr condition, Columns padded) {
    return Nulls.rejected(List.of(condition)).intersects(padded);
  }

  private static boolean isNull(Expr value, Columns padded) {
    if (!Exprs.is(value, Kind.CASE)) {
      return value.equals(Literal.NULL) || Nulls.strictIn(value).intersects(padded);
    }
    List<Expr> operands = value.operands();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      if (!rejects(operands.get(i), padded) && !isNull(operands.get(i + 1), padded)) {
        return false;
      }
    }
    return operands.size() % 2 == 0 || isNull(operands.get(operands.size() - 1), padded);
  }
}

package dev.unknot.rule.filter;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a copy of integer arithmetic with markers safe. Their types are not known, so it cannot be
 * widened; instead it is tested only where all operands are small, and lets other rows pass.
 */
final class RangeGuard {
  private static final int RESULT_BITS = 31;
  private static final int FEWEST_BITS = 8;

  private RangeGuard() {}

  /** A condition that never fails and is true whenever the given one is; null if there is none. */
  static @Nullable Expr around(Expr condition, Context context) {
    Expr test = Exprs.is(condition, Kind.NOT) ? condition.operands().get(0) : condition;
    if (!Types.isComparison(test) || !Exprs.contains(test, part -> part instanceof Marker)) {
      return null;
    }
    for (int bits = RESULT_BITS; bits >= FEWEST_BITS; bits--) {
      int allowed = bits;
      Set<Expr> operands = new LinkedHashSet<>();
      if (Lists.all(
          Lists.filter(test.operands(), operand -> operand instanceof Call),
          operand -> needed(operand, allowed, operands, context) <= RESULT_BITS)) {
        long bound = (1L << bits) - 1;
        List<Expr> small =
            Lists.map(
                operands,
                operand -> new Call(Op.BETWEEN, operand, Literal.of(-bound), Literal.of(bound)));
        return Exprs.equal(
            new Call(
                Op.GUARDED_CASE,
                Exprs.and(small),
                Exprs.when(condition, Literal.ONE, Literal.ZERO),
                Literal.ONE),
            Literal.ONE);
      }
    }
    return null;
  }

  /** The bits that a value needs if its columns and markers, which are collected, need so many. */
  private static int needed(Expr value, int bits, Set<Expr> operands, Context context) {
    SqlType type = context.types().of(value);
    if (value instanceof Marker
        || (value instanceof Column
            && type.family() == SqlType.Family.INTEGER
            && Types.width(type) >= 32
            && !Types.isUnsigned(type))) {
      operands.add(value);
      return bits;
    } else if (Literal.integer(value) != null) {
      return Types.bits(type);
    } else if (value instanceof Call call
        && call.kind() == Kind.ARITHMETIC
        && "+-*".contains(call.op().name())) {
      return Math.min(
          Long.SIZE,
          Types.bound(
              call.op().name(),
              needed(call.operand(0), bits, operands, context),
              needed(call.operand(1), bits, operands, context)));
    }
    return Long.SIZE;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spark's IN and NOT IN with a subquery give FALSE where they should give UNKNOWN. A rewrite would
 * give the right value, so a statement that could tell is left alone.
 *
 * <p>Evidence: {@code in-as-three-valued-column}.
 */
final class TwoValuedIn extends Quirk {
  static final Quirk QUIRK = new TwoValuedIn();

  private TwoValuedIn() {
    super(Product.SPARK);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Lists.any(
            rel.expressions(),
            value -> showsUnknownIn(value, rel instanceof Filter || rel instanceof Join))
        ? "the value of IN is used, and the database gives FALSE for UNKNOWN there"
        : null;
  }

  /** A condition cannot tell FALSE from UNKNOWN. A constant NULL is folded by rules of its own. */
  private static boolean showsUnknownIn(Expr value, boolean condition) {
    if (!value.hasSubquery()) {
      return false;
    }
    List<Expr> operands = value.operands();
    if (value instanceof Subquery
        && !operands.isEmpty()
        && (!condition
            || Lists.any(
                operands,
                operand -> operand.free().isEmpty() && !Nulls.neverNull(operand, Columns.NONE)))) {
      return true;
    }
    boolean logical =
        Exprs.is(value, Op.Kind.AND) || Exprs.is(value, Op.Kind.OR) || Exprs.is(value, Op.Kind.NOT);
    for (int i = 0; i < operands.size(); i++) {
      boolean when = Exprs.is(value, Op.Kind.CASE) && i % 2 == 0 && i + 1 < operands.size();
      if (showsUnknownIn(operands.get(i), when || (logical && condition))) {
        return true;
      }
    }
    return false;
  }
}

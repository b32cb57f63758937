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
import dev.unknot.sql.Op.Kind;
import org.jspecify.annotations.Nullable;

/**
 * H2 gives UNKNOWN for {@code (a, b) IN (SELECT ...)} where one field is NULL, even if the other
 * differs. A rewrite would give FALSE, so a statement that could tell is left alone.
 *
 * <p>Evidence: {@code row-not-in-with-null}.
 */
final class UnknownRowsInSets extends Quirk {
  static final Quirk QUIRK = new UnknownRowsInSets();

  private UnknownRowsInSets() {
    super(Product.H2);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    boolean condition = rel instanceof Filter || rel instanceof Join;
    return Lists.any(rel.expressions(), value -> showsUnknown(value, condition, rel, context))
        ? "NOT IN compares rows that may hold NULL, which the database treats in its own way"
        : null;
  }

  /** A condition cannot tell FALSE from UNKNOWN. */
  private static boolean showsUnknown(Expr value, boolean condition, Rel host, Context context) {
    if (!value.hasSubquery()) {
      return false;
    } else if (!condition && value instanceof Subquery in && in.operands().size() > 1) {
      Columns present =
          context
              .nulls()
              .neverNull(host.defined().isEmpty() || host.inputs().isEmpty() ? host : host.input());
      if (!Lists.all(in.operands(), field -> Nulls.neverNull(field, present))
          || !context.nulls().neverNull(in.plan()).covers(in.plan().columns())) {
        return true;
      }
    }
    boolean logical = Exprs.is(value, Kind.AND) || Exprs.is(value, Kind.OR);
    return Lists.any(
        value.operands(), operand -> showsUnknown(operand, condition && logical, host, context));
  }
}

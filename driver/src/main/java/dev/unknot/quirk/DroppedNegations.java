package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;

/**
 * Anywhere within a condition, MariaDB reads {@code NOT NOT n} as n, which is not 1 where n is 2.
 * So a number is compared with zero, and not negated.
 *
 * <p>Evidence: {@code number-negated-twice}.
 */
final class DroppedNegations extends Quirk {
  static final Quirk QUIRK = new DroppedNegations();

  private DroppedNegations() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(finished, rel -> rel.mapExpressions(value -> compared(value, context)));
  }

  private static Expr compared(Expr value, Context context) {
    Expr mapped = Exprs.mapOperands(value, operand -> compared(operand, context));
    Expr negated = Exprs.is(mapped, Op.Kind.NOT) ? mapped.operands().get(0) : null;
    return negated != null && mayBeAnyNumber(negated, context.types().of(negated))
        ? Exprs.equal(negated, Literal.ZERO)
        : mapped;
  }

  /** A column of truth values is a TINYINT. */
  private static boolean mayBeAnyNumber(Expr value, SqlType type) {
    return Types.isNumber(type) || (value instanceof Column && type.family() == Family.BOOLEAN);
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;

/**
 * H2 looks up an indexed column that is to equal ALL of no rows as if it stood under IN. So the
 * column is hidden from its indexes.
 *
 * <p>Evidence: {@code equal-to-all-of-nothing}.
 */
public final class MisreadEqualsAll extends Quirk {
  public static final Quirk QUIRK = new MisreadEqualsAll();

  private MisreadEqualsAll() {
    super(Versions.all(Product.H2));
  }

  /** The one operand of IN, ANY or ALL, as it is to be written. */
  public static Expr left(Subquery subquery, Context context) {
    Expr left = subquery.operands().get(0);
    return subquery.kind() == SubqueryKind.ALL
            && subquery.comparison().equals("=")
            && left instanceof Column
            && context.has(QUIRK)
        ? context.call("COALESCE", left, left)
        : left;
  }
}

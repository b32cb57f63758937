package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import org.jspecify.annotations.Nullable;

/**
 * H2 looks up an indexed column that is to equal ALL of no rows as if it stood under IN. So a
 * statement that it may already misread is left alone, and in others the column is hidden from its
 * indexes.
 *
 * <p>Evidence: {@code equal-to-all-of-nothing}, {@code MisreadOriginalsTest}.
 */
public final class MisreadEqualsAll extends Quirk {
  public static final Quirk QUIRK = new MisreadEqualsAll();

  private MisreadEqualsAll() {
    super(Product.H2);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return (rel instanceof Filter || rel instanceof Join)
            && Lists.any(
                rel.expressions(),
                test -> test instanceof Subquery subquery && canBeLookedUp(subquery))
        ? "the database's answer to = ALL depends on its plan"
        : null;
  }

  /** The one operand of IN, ANY or ALL, as it is to be written. */
  public static Expr left(Subquery subquery, Context context) {
    Expr left = subquery.operands().get(0);
    return canBeLookedUp(subquery) && context.has(QUIRK)
        ? context.call("COALESCE", left, left)
        : left;
  }

  private static boolean canBeLookedUp(Subquery subquery) {
    return subquery.kind() == SubqueryKind.ALL
        && subquery.comparison().equals("=")
        && subquery.operands().get(0) instanceof Column;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import org.jspecify.annotations.Nullable;

/**
 * If the left side of a correlated IN, ANY or ALL is a subquery that is cheap enough to run while
 * planning, MariaDB takes that for NULL, and any member for a match.
 *
 * <p>Evidence: {@code constant-subquery-in-a-correlated-set}.
 */
final class ConstantsInCorrelatedSets extends Quirk {
  static final Quirk QUIRK = new ConstantsInCorrelatedSets();

  private ConstantsInCorrelatedSets() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Lists.any(Exprs.subqueries(rel.expressions()), ConstantsInCorrelatedSets::seeksConstant)
        ? "the database may find a subquery's value in any correlated set"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean seeksConstant(Subquery test) {
    return test.isCorrelated()
        && Lists.any(test.operands(), left -> left instanceof Subquery && left.free().isEmpty());
  }
}

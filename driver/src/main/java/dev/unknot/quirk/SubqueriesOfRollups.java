package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import org.jspecify.annotations.Nullable;

/**
 * On MySQL and MariaDB, a subquery in the block of a ROLLUP may see the last group's key in place
 * of the NULL of a total.
 *
 * <p>Evidence: {@code subquery-of-a-total}.
 */
final class SubqueriesOfRollups extends Quirk {
  static final Quirk QUIRK = new SubqueriesOfRollups();

  private SubqueriesOfRollups() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Lists.any(Exprs.subqueries(rel.expressions()), Subquery::isCorrelated)
            && Lists.any(rel.inputs(), SubqueriesOfRollups::rollsUp)
        ? "a subquery may not see that a key of ROLLUP is NULL"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean rollsUp(Rel rel) {
    return rel instanceof Aggregate groups
        ? groups.hasGroupingSets()
        : rel.inputs().size() == 1 && rollsUp(rel.input());
  }
}

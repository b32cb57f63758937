package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Declined;

/**
 * In the ON of a subquery's outer join, MariaDB ignores a term that reads only the outer row. No
 * form may have one.
 *
 * <p>Evidence: {@code outer-join-on-the-parent-alone}.
 */
final class DroppedOuterTests extends Quirk {
  static final Quirk QUIRK = new DroppedOuterTests();

  private DroppedOuterTests() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (finished != original && contains(finished, DroppedOuterTests::testsOuterRow)) {
      throw new Declined("the database would ignore a test of the outer row in an outer join");
    }
    return finished;
  }

  private static boolean testsOuterRow(Rel rel) {
    return rel instanceof Join join
        && !join.isInner()
        && Lists.any(
            Exprs.conjuncts(rel.expressions()),
            term -> !term.free().isEmpty() && rel.free().covers(term.free()));
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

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
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(rewrite, DroppedOuterTests::testsOuterRow)
        ? "the database would miss a test of the outer row in an outer join"
        : null;
  }

  private static boolean testsOuterRow(Rel rel) {
    return rel instanceof Join join
        && !join.isInner()
        && Lists.any(
            Exprs.conjuncts(rel.expressions()),
            term -> term.free().intersects(rel.free()) && rel.free().covers(term.free()));
  }
}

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
 * In the ON of a subquery's outer join, MariaDB ignores a term that reads only the outer row, and
 * H2 before 2.3 may not find a column of that row in any term. No form may have one.
 *
 * <p>Evidence: {@code outer-join-on-the-parent-alone}, {@code own-row-joined-in-a-subquery}.
 */
final class DroppedOuterTests extends Quirk {
  private static final Versions IN_ANY_TERM = Versions.before(Product.H2, "2.3");

  static final Quirk QUIRK = new DroppedOuterTests();

  private DroppedOuterTests() {
    super(Versions.all(Product.MARIADB), IN_ANY_TERM);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    boolean anyTerm = IN_ANY_TERM.include(context.dialect());
    return contains(rewrite, rel -> testsOuterRow(rel, anyTerm))
        ? "the database would miss a test of the outer row in an outer join"
        : null;
  }

  private static boolean testsOuterRow(Rel rel, boolean anyTerm) {
    return rel instanceof Join join
        && !join.isInner()
        && Lists.any(
            Exprs.conjuncts(rel.expressions()),
            term ->
                term.free().intersects(rel.free()) && (anyTerm || rel.free().covers(term.free())));
  }
}

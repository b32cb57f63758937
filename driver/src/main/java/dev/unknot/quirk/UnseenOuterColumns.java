package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * In the ON of a subquery's outer join, H2 before 2.3 may not find a column of the outer row. No
 * form may have one.
 *
 * <p>Evidence: {@code own-row-joined-in-a-subquery}.
 */
final class UnseenOuterColumns extends Quirk {
  static final Quirk QUIRK = new UnseenOuterColumns();

  private UnseenOuterColumns() {
    super(Versions.before(Product.H2, "2.3"));
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(rewrite, UnseenOuterColumns::testsOuterRow)
        ? "the database might not find a column of the outer row in an outer join"
        : null;
  }

  private static boolean testsOuterRow(Rel rel) {
    return rel instanceof Join join
        && !join.isInner()
        && Lists.any(rel.expressions(), term -> term.free().intersects(rel.free()));
  }
}

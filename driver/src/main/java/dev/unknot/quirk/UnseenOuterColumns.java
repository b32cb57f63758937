package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Join;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * Before 2.3, H2 may not find a column of the outer query in the ON of a subquery's outer join. No
 * form may have one there.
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
    return contains(rewrite, UnseenOuterColumns::joinsOnOuterColumn)
        ? "this version may not find an outer column in an outer join"
        : null;
  }

  private static boolean joinsOnOuterColumn(Rel rel) {
    return rel instanceof Join join
        && !join.isInner()
        && Columns.readBy(rel.expressions()).intersects(rel.free());
  }
}

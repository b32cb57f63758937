package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import org.jspecify.annotations.Nullable;

/**
 * In a correlated EXCEPT ALL or INTERSECT ALL, MySQL can give a row that was left over from the
 * outer row before. No form may keep one correlated.
 *
 * <p>Evidence: {@code difference-left-over-from-the-row-before}.
 */
final class StaleSetCounts extends Quirk {
  static final Quirk QUIRK = new StaleSetCounts();

  private StaleSetCounts() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(rewrite, StaleSetCounts::countsForEachRow)
        ? "the database could keep a row of EXCEPT ALL or INTERSECT ALL for the next"
        : null;
  }

  private static boolean countsForEachRow(Rel rel) {
    return rel instanceof SetOp setOp
        && !setOp.isUnion()
        && setOp.operator().endsWith("ALL")
        && !rel.free().isEmpty();
  }
}

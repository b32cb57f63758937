package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import org.jspecify.annotations.Nullable;

/**
 * On MySQL, a second reader of a CTE with INTERSECT or EXCEPT can fail or find no rows, as the
 * order of the readers has it. A statement with such a CTE is left alone.
 *
 * <p>Evidence: {@code except-in-shared-cte}.
 */
final class FragileSharedSets extends Quirk {
  static final Quirk QUIRK = new FragileSharedSets();

  private FragileSharedSets() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return rel instanceof CteScan scan
            && scan.cte().definition() instanceof SetOp set
            && !set.isUnion()
        ? "a CTE with INTERSECT or EXCEPT has two readers, which the database gets wrong in some plans"
        : null;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * MySQL counts one distinct value for an argument that is the same in every row, such as an
 * uncorrelated subquery, even if that is NULL.
 *
 * <p>Evidence: {@code distinct-count-of-a-null-subquery}.
 */
final class CountedNullConstants extends Quirk {
  static final Quirk QUIRK = new CountedNullConstants();

  private CountedNullConstants() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(rewrite, CountedNullConstants::countsConstant)
        ? "the database could count a constant NULL as a distinct value"
        : null;
  }

  private static boolean countsConstant(Rel rel) {
    if (rel instanceof Aggregate groups) {
      for (Item call : groups.calls()) {
        Call function = Exprs.function(call.value());
        if (function.op().isDistinct() && Definition.isConstant(function, rel.input())) {
          return true;
        }
      }
    }
    return false;
  }
}

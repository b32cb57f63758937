package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When MySQL turns EXISTS or IN into a join, it may tell rows apart by their place in a lateral
 * table, which it fills anew for each outer row. Rows are then repeated.
 *
 * <p>Evidence: {@code lateral-groups-beside-two-lists}.
 */
final class UnweededLaterals extends Quirk {
  static final Quirk QUIRK = new UnweededLaterals();

  private UnweededLaterals() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(rewrite, UnweededLaterals::isAtRisk)
        ? "beside a lateral table, the database could repeat the rows of EXISTS or IN"
        : null;
  }

  private static boolean isAtRisk(Rel top) {
    List<Rel> merged = MergedBlocks.from(top);
    return Lists.any(merged, rel -> rel instanceof Join join && join.isDependent())
        && MergedBlocks.haveSemiJoin(merged);
  }
}

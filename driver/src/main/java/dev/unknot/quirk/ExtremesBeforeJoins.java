package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import java.util.List;

/**
 * MariaDB reads MIN or MAX from an index before it runs the join. If that finds no row, HAVING
 * still sees the value. So the test goes in a block above.
 *
 * <p>Evidence: {@code not-in-the-least-of-an-empty-join}.
 */
final class ExtremesBeforeJoins extends Quirk {
  static final Quirk QUIRK = new ExtremesBeforeJoins();

  private ExtremesBeforeJoins() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Filter && isExtremeOfJoin(rel.input())
                ? rel.with(List.of(new Fence(rel.input())), rel.expressions(), rel.defined())
                : rel);
  }

  private static boolean isExtremeOfJoin(Rel rel) {
    if (rel instanceof Project) {
      return isExtremeOfJoin(rel.input());
    }
    return rel instanceof Aggregate total
        && total.isUngrouped()
        && total.free().isEmpty()
        && Lists.any(total.expressions(), call -> Exprs.function(call).op().isExtreme())
        && reaches(total.input(), below -> below instanceof Join || Rels.hasSubquery(below));
  }
}

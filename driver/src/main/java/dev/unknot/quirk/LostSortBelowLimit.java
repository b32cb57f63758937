package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Beside a correlated subquery in a select list, Spark drops the ORDER BY of a derived table, whose
 * LIMIT then takes other rows. A statement that has this shape is left alone, since a join would
 * give the right rows and so not the same, and a form that has it is refused.
 *
 * <p>Evidence: {@code subquery-above-a-sorted-limit}, {@code top-ten-then-count}.
 */
public final class LostSortBelowLimit extends Quirk {
  public static final Quirk QUIRK = new LostSortBelowLimit();

  private LostSortBelowLimit() {
    super(Product.SPARK);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return listsCorrelatedSubquery(rel)
            && Rels.contains(
                rel.input(), below -> below instanceof Project && isSortedAndCut(below))
        ? "beside a subquery, the database loses the order of a derived table's LIMIT"
        : null;
  }

  /** Refuses the plan, given which of its parts are written as derived tables or CTEs. */
  public static void check(Plan plan, List<Rel> derived, Context context) {
    if (context.has(QUIRK)
        && Lists.any(derived, LostSortBelowLimit::isSortedAndCut)
        && contains(plan, LostSortBelowLimit::listsCorrelatedSubquery)) {
      throw new Declined("beside a subquery that stays, the database could lose a LIMIT's order");
    }
  }

  private static boolean isSortedAndCut(Rel rel) {
    return rel instanceof Order order
        ? order.dropsRows() && !order.keys().isEmpty()
        : rel instanceof Project && isSortedAndCut(rel.input());
  }

  private static boolean listsCorrelatedSubquery(Rel rel) {
    return rel instanceof Project
        && Lists.any(Exprs.subqueries(rel.expressions()), Subquery::isCorrelated);
  }
}

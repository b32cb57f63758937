package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import java.util.List;

/**
 * Beside a correlated subquery in a select list, Spark drops the ORDER BY of a derived table, whose
 * LIMIT then takes other rows. Such a form is refused.
 *
 * <p>Evidence: {@code subquery-above-a-sorted-limit}.
 */
public final class LostSortBelowLimit extends Quirk {
  public static final Quirk QUIRK = new LostSortBelowLimit();

  private LostSortBelowLimit() {
    super(Versions.all(Product.SPARK));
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

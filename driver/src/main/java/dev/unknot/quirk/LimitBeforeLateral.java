package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
import java.util.List;

/**
 * MySQL takes a lateral table for one that always has a row, and so cuts the sorted rows of the
 * table before it to the LIMIT ahead of an inner join that drops some.
 *
 * <p>Evidence: {@code page-over-a-lateral-join}.
 */
final class LimitBeforeLateral extends Quirk {
  static final Quirk QUIRK = new LimitBeforeLateral();

  private LimitBeforeLateral() {
    super(Versions.all(Product.MYSQL));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    // A left join becomes an inner one where a condition rejects its missing rows.
    if (laterals(finished) > laterals(original)
        && contains(
            finished,
            rel ->
                rel instanceof Order order && order.dropsRows() && filtersByLateral(rel.input()))) {
      throw new Declined("the database could apply a LIMIT before a lateral join");
    }
    return finished;
  }

  private static boolean filtersByLateral(Rel rel) {
    if (rel instanceof Join join && join.isDependent() && join.isInner()) {
      return true;
    }
    boolean tests =
        (rel instanceof Filter || rel instanceof Join)
            && Rels.contains(
                rel.input(),
                below ->
                    below instanceof Join join
                        && join.isDependent()
                        && Columns.readBy(rel.expressions()).intersects(join.right().columns()));
    return tests || Lists.any(rel.inputs(), LimitBeforeLateral::filtersByLateral);
  }

  private static int laterals(Plan plan) {
    List<Rel> found = new ArrayList<>();
    plan.trees().forEach(tree -> Rels.forEach(tree, found::add));
    return Lists.filter(found, rel -> rel instanceof Join join && join.isDependent()).size();
  }
}

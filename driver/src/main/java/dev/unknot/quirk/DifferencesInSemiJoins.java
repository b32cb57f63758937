package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;

/**
 * Where EXISTS or IN reads an EXCEPT as a derived table, MySQL loses its row if the first branch is
 * a lookup by a key. One more stored table in between keeps it.
 *
 * <p>Evidence: {@code keys-from-a-difference}.
 */
final class DifferencesInSemiJoins extends Quirk {
  static final Quirk QUIRK = new DifferencesInSemiJoins();

  private DifferencesInSemiJoins() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transformSubqueries(
        finished,
        subquery ->
            subquery.plan() instanceof SetOp ? subquery : subquery.with(stored(subquery.plan())));
  }

  private static Rel stored(Rel rel) {
    if (rel instanceof SetOp set && !set.isUnion()) {
      return new Fence(new Fence(set), Fence.Reason.STORED);
    }
    return rel instanceof Project || rel instanceof Filter || rel instanceof Join
        ? rel.mapInputs(DifferencesInSemiJoins::stored)
        : rel;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import dev.unknot.plan.SetOp;
import dev.unknot.sql.Declined;

/**
 * In MySQL 8, INTERSECT and EXCEPT in a derived table lose rows under IN, and end the server when
 * they are joined by a range. No form is written for a statement that has one.
 *
 * <p>Evidence: {@code intersect-in-lateral-ends-the-server}, {@code set-operations-inside}.
 */
final class EarlySetOperations extends Quirk {
  static final Quirk QUIRK = new EarlySetOperations();

  private EarlySetOperations() {
    super(Versions.before(Product.MYSQL, "9.6"));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (contains(finished, rel -> rel instanceof SetOp set && !set.isUnion())) {
      throw new Declined(
          "this version can lose rows or crash on INTERSECT and EXCEPT in a derived table");
    }
    return finished;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import dev.unknot.rule.DayNumbers;
import dev.unknot.sql.Node.SubqueryKind;

/**
 * MySQL may store the days that tie EXISTS or IN to its outer row, and then no longer finds a day
 * of zeros that a join does find. So they are compared as numbers.
 *
 * <p>Evidence: {@code join-on-a-day-of-zeros}.
 */
final class StoredZeroDays extends Quirk {
  static final Quirk QUIRK = new StoredZeroDays();

  private StoredZeroDays() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transformSubqueries(
        finished,
        subquery ->
            subquery.kind() == SubqueryKind.SCALAR
                ? subquery
                : subquery.with(DayNumbers.inCorrelations(subquery.plan(), context)));
  }
}

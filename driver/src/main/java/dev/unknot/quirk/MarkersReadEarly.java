package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import dev.unknot.sql.Declined;

/**
 * H2 2.1 reads the markers of a derived table while it is still parsing, and fails if the statement
 * has others around them. So no form may have one.
 *
 * <p>Evidence: {@code markers-around-a-derived-table}.
 */
final class MarkersReadEarly extends Quirk {
  static final Quirk QUIRK = new MarkersReadEarly();

  private MarkersReadEarly() {
    super(Versions.before(Product.H2, "2.2"));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (contains(finished, MarkersInCtes::hasMarker)) {
      throw new Declined("this version can lose the markers of a derived table");
    }
    return finished;
  }
}

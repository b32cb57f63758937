package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import dev.unknot.sql.Declined;

/**
 * H2 2.1 reads the markers of a derived table while it is still parsing, and fails if the statement
 * has others around them. No form is written for a statement with markers.
 *
 * <p>Evidence: {@code markers-around-a-derived-table}.
 */
final class LostMarkers extends Quirk {
  static final Quirk QUIRK = new LostMarkers();

  private LostMarkers() {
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

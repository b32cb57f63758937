package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB's WITH TIES takes too many rows if DISTINCT or groups come from an index.
 *
 * <p>Evidence: {@code ties-of-indexed-groups}.
 */
final class TiesOfGroups extends Quirk {
  static final Quirk QUIRK = new TiesOfGroups();

  private TiesOfGroups() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return rel instanceof Order order
            && order.cut().withTies()
            && Rels.contains(rel, Aggregate.class::isInstance)
        ? "the database may misread WITH TIES over groups"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }
}

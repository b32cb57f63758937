package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import java.util.List;
import java.util.Objects;

/**
 * Once one reader of a stored CTE has made an index on it, MySQL lets another group the rows as if
 * they were sorted. So each reader gets a copy.
 *
 * <p>Evidence: {@code groups-of-a-shared-cte}.
 */
public final class MissortedSharedCtes extends Quirk {
  public static final Quirk QUIRK = new MissortedSharedCtes();

  private MissortedSharedCtes() {
    super(Product.MYSQL);
  }

  /** Whether a reader must copy the CTE, so that no index is made on rows that others share. */
  public static boolean needsOwnCopy(CteScan scan, Plan plan, Context context) {
    Cte cte = scan.cte();
    if (!context.has(QUIRK) || cte.isRecursive()) {
      return false;
    }
    Rel body = Objects.requireNonNull(plan.bodies().get(cte));
    // A copy of a merged one would keep conditions from its tables, where they see other digits.
    List<Rel> tables = Region.of(body).leaves();
    if (tables.size() == 1 && tables.get(0) instanceof Order sort && !sort.dropsRows()) {
      tables = Region.of(sort.input()).leaves();
    }
    boolean merged =
        tables.size() > 1
            || Lists.all(
                tables,
                leaf ->
                    leaf instanceof Scan
                        || leaf instanceof Join
                        || leaf instanceof CteScan
                        || leaf instanceof Fence);
    return !merged && !context.keys().atMostOneRow(body);
  }
}

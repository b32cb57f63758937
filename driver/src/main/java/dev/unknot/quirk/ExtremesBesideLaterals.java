package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB take the MIN or MAX of a whole table from its index if no condition reads that
 * table. They overlook that a lateral table or a JSON_TABLE may read it, and drop some of its rows.
 *
 * <p>Evidence: {@code extreme-beside-a-lateral-table}, {@code extreme-beside-a-json-table}.
 */
final class ExtremesBesideLaterals extends Quirk {
  static final Quirk QUIRK = new ExtremesBesideLaterals();

  private ExtremesBesideLaterals() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(original, ExtremesBesideLaterals::isAtRisk)
            || contains(rewrite, ExtremesBesideLaterals::isAtRisk)
        ? "beside a lateral table, the database could read MIN or MAX from an index"
        : null;
  }

  private static boolean isAtRisk(Rel rel) {
    return rel instanceof Aggregate aggregate
        && aggregate.isUngrouped()
        && Lists.any(rel.expressions(), ExtremesBesideLaterals::isExtremeOfColumn)
        && hasLateral(rel.input());
  }

  private static boolean isExtremeOfColumn(Expr value) {
    return value instanceof Call call && call.op().isExtreme() && call.operand(0) instanceof Column;
  }

  private static boolean hasLateral(Rel rel) {
    return rel instanceof Expand
        || (rel instanceof Join join && join.isDependent())
        || (!(rel instanceof Aggregate)
            && Lists.any(rel.inputs(), ExtremesBesideLaterals::hasLateral));
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When MySQL turns EXISTS or IN into a join, it may tell rows apart by their place in a lateral
 * table, which it fills anew for each outer row. Rows are then repeated or lost. So it is with a
 * JSON_TABLE, on MariaDB too.
 *
 * <p>Evidence: {@code lateral-groups-beside-two-lists}, {@code exists-over-a-json-table}.
 */
final class UnweededLaterals extends Quirk {
  static final Quirk QUIRK = new UnweededLaterals();

  private static final Versions WITH_LATERAL = Versions.all(Product.MYSQL);

  private UnweededLaterals() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    if (contains(rewrite, Expand.class::isInstance)
        && contains(rewrite, UnweededLaterals::hasSet)) {
      return "beside JSON_TABLE, the database could repeat the rows of EXISTS or IN";
    }
    return WITH_LATERAL.include(context.dialect()) && contains(rewrite, UnweededLaterals::isAtRisk)
        ? "beside a lateral table, the database could repeat the rows of EXISTS or IN"
        : null;
  }

  private static boolean hasSet(Rel rel) {
    return Lists.any(
        Exprs.subqueries(rel.expressions()), nested -> nested.kind() != SubqueryKind.SCALAR);
  }

  private static boolean isAtRisk(Rel top) {
    List<Rel> merged = MergedBlocks.from(top);
    return Lists.any(merged, rel -> rel instanceof Join join && join.isDependent())
        && MergedBlocks.haveSemiJoin(merged);
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;

/**
 * When MySQL or MariaDB turns EXISTS or IN into a join, it cannot tell the rows of a JSON_TABLE
 * apart, and repeats or loses rows. A form that has both is refused.
 *
 * <p>Evidence: {@code exists-over-a-json-table}.
 */
final class UnweededTableFunctions extends Quirk {
  static final Quirk QUIRK = new UnweededTableFunctions();

  private UnweededTableFunctions() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan plan, Context context) {
    if (plan != original
        && contains(plan, Expand.class::isInstance)
        && contains(
            plan,
            rel ->
                Lists.any(
                    Exprs.subqueries(rel.expressions()),
                    nested -> nested.kind() != SubqueryKind.SCALAR))) {
      throw new Declined("beside JSON_TABLE, the database could repeat the rows of EXISTS or IN");
    }
    return plan;
  }
}

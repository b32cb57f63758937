package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Declined;

/**
 * MariaDB drops a key of GROUP BY that a condition equates with a constant. If a subquery computes
 * that key, the group then shows its value for the last row that was read, and not for its own.
 *
 * <p>Evidence: {@code groups-of-one-membership}.
 */
final class PinnedSubqueryKeys extends Quirk {
  static final Quirk QUIRK = new PinnedSubqueryKeys();

  private PinnedSubqueryKeys() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (contains(finished, rel -> rel instanceof Aggregate groups && pinsKey(groups))) {
      throw new Declined("the database would misread a key of groups that a subquery computes");
    }
    return finished;
  }

  private static boolean pinsKey(Aggregate groups) {
    return Lists.any(groups.keys(), key -> isSubquery(key.value(), groups))
        && Lists.any(
            MergedBlocks.from(groups.input()),
            rel ->
                !(rel instanceof Project)
                    && Lists.any(
                        Exprs.conjuncts(rel.expressions()),
                        test -> Exprs.equates(test) && isSubquery(test, rel)));
  }

  /** Whether a value has a subquery, once the tables that a node reads are merged. */
  private static boolean isSubquery(Expr value, Rel reader) {
    return value.hasSubquery()
        || Lists.any(
            value.free(), column -> Lists.any(reader.inputs(), rows -> isSubqueryIn(rows, column)));
  }

  private static boolean isSubqueryIn(Rel rows, Column column) {
    if (!rows.columns().contains(column) || rows instanceof Aggregate) {
      return false;
    }
    Definition definition = Definition.of(column, rows);
    return definition == null
        ? isSubquery(column, rows)
        : definition.value().hasSubquery()
            || Lists.any(definition.value().free(), read -> isSubqueryIn(definition.rows(), read));
  }
}

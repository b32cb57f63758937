package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;

/**
 * A constant that a rule puts into an outer joined table only marks a match, and is safer than
 * those of {@link FragileConstantColumns}. On MariaDB its table is stored only where a subquery's
 * test of it could be moved into a derived table. On MySQL it always is: that takes two merged
 * constants for the same value, and one that is merged twice for never NULL.
 *
 * <p>Evidence: {@code marker-of-a-match-in-a-subquery}, {@code filter-on-two-matches}, {@code
 * match-tested-a-block-above}.
 */
final class FragileMarkers extends Quirk {
  static final Quirk QUIRK = new FragileMarkers();

  private static final Versions CONFUSING = Versions.all(Product.MYSQL);

  private FragileMarkers() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    boolean atRisk =
        CONFUSING.include(context.dialect())
            || contains(finished, FragileMarkers::testsGroupsByComputedValue);
    return atRisk
        ? transform(
            finished,
            rel -> isMarked(rel, context) ? FragileConstantColumns.withStoredSide((Join) rel) : rel)
        : finished;
  }

  private static boolean isMarked(Rel rel, Context context) {
    return rel instanceof Join join
        && join.kind() == Join.Kind.LEFT
        && !join.isDependent()
        && Lists.any(
            join.right().output(),
            column ->
                context.isMadeByRules(column)
                    && Region.of(join.right()).resolve(column) instanceof Literal);
  }

  private static boolean testsGroupsByComputedValue(Rel rel) {
    return (rel instanceof Filter || rel instanceof Join)
        && Lists.any(
            Columns.readBy(rel.expressions()).within(rel.free()), column -> column.origin() == null)
        && Lists.any(rel.inputs(), input -> Rels.contains(input, FragileMarkers::mayBeStored));
  }

  private static boolean mayBeStored(Rel table) {
    return table instanceof Scan scan
        ? scan.source().view() != null
        : table instanceof Project ? Rels.hasSubquery(table) : !table.defined().isEmpty();
  }
}

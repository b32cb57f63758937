package dev.unknot.quirk;

import dev.unknot.catalog.Table;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Window;

/**
 * MariaDB crashes if a timer fires just as it plans to compute a grouped table for each outer row
 * ("split materialization"). So a text under our timer has that plan switched off. An original that
 * may need it would be measured unfairly, and gets no timer.
 *
 * <p>{@code InterruptedSplitsTest} shows the crash.
 */
final class InterruptedSplits extends Quirk {
  static final Quirk QUIRK = new InterruptedSplits();

  private InterruptedSplits() {
    super(Product.MARIADB);
  }

  @Override
  boolean forbidsTimer(Rel rel) {
    return isUnreadView(rel)
        || ((rel instanceof Join || rel instanceof Filter)
            && !testsOnlyAggregates(rel)
            && reaches(rel, InterruptedSplits::mayGroup));
  }

  private static boolean testsOnlyAggregates(Rel rel) {
    return rel instanceof Filter
        && rel.input() instanceof Aggregate groups
        && !Rels.hasSubquery(rel)
        && groups.keys().stream()
            .noneMatch(
                key ->
                    rel.expressions().stream()
                        .anyMatch(test -> test.free().contains(key.column())));
  }

  private static boolean isUnreadView(Rel rel) {
    return rel instanceof Scan scan
        && scan.table().kind() == Table.Kind.VIEW
        && scan.source().view() == null;
  }

  private static boolean mayGroup(Rel rel) {
    return rel instanceof Window || (rel instanceof Aggregate groups && groups.isPlainlyGrouped());
  }
}

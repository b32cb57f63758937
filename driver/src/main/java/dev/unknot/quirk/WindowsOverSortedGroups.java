package dev.unknot.quirk;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Op;

/**
 * A window does not get on with an aggregate of its block that needs its rows sorted, such as a
 * DISTINCT one. MariaDB loses the groups of a join to HAVING, and MySQL counts nothing where it
 * skips through an index. So the writer puts the window in a block above.
 *
 * <p>Evidence: {@code window-over-filtered-groups-of-a-join}, {@code window-over-distinct-counts}.
 */
public final class WindowsOverSortedGroups extends Quirk {
  static final Quirk QUIRK = new WindowsOverSortedGroups();

  private WindowsOverSortedGroups() {
    super(Product.MYSQL, Product.MARIADB);
  }

  /** Asked of the input of a window. */
  public static boolean losesGroups(Rel input, Context context) {
    if (input instanceof Filter || input instanceof Project) {
      return losesGroups(input.input(), context);
    }
    return context.has(QUIRK)
        && input instanceof Aggregate groups
        && Lists.any(groups.calls(), call -> needsSortedRows(Exprs.function(call.value()).op()));
  }

  private static boolean needsSortedRows(Op aggregate) {
    return aggregate.isDistinct() || !aggregate.promises(Promise.ORDER_FREE);
  }
}

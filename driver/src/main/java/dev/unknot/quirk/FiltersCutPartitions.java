package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;

/**
 * These databases move any filter on a partition's key below the window, even one that tells 'b'
 * from 'B' and so cuts a partition in two. They do so only for keys that are plain columns, so
 * those of the windows that the rules have made are hidden. So is a key from which the statement
 * computes a column, since a filter on that may become one on the key. SQLite looks at the
 * collation itself.
 *
 * <p>Evidence: {@code filter-on-a-column-made-of-a-partition-key}.
 */
final class FiltersCutPartitions extends Quirk {
  static final Quirk QUIRK = new FiltersCutPartitions();

  private FiltersCutPartitions() {
    super(Product.POSTGRES, Product.MYSQL, Product.MARIADB, Product.SPARK);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Window
                ? ComputedKeys.of(
                    rel,
                    key ->
                        !context.types().isIdentity(key.type())
                            && (Lists.any(rel.defined(), context::isMadeByRules)
                                || (finished != original
                                    && contains(original, list -> tellsApart(list, key, context)))),
                    context)
                : rel);
  }

  private static boolean tellsApart(Rel list, Column key, Context context) {
    return list instanceof Project
        && Lists.any(
            list.expressions(),
            value -> !value.equals(key) && !context.types().seesOnlyEquality(value, key));
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Window;

/**
 * These databases move any filter on a partition's key below the window, even one that tells 'b'
 * from 'B' and so cuts a partition in two. They do so only for keys that are plain columns, so
 * those of the windows that the rules have made are hidden. SQLite looks at the collation itself.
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
            rel instanceof Window && Lists.any(rel.defined(), context::isMadeByRules)
                ? ComputedKeys.of(rel, key -> !context.types().isIdentity(key.type()), context)
                : rel);
  }
}

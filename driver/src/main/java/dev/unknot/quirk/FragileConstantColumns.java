package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;

/**
 * When MySQL or MariaDB merges {@code (SELECT 1 AS k FROM t)} into an outer join, it can misread
 * the constant where the table has no row. So such a table is stored.
 */
public final class FragileConstantColumns extends Quirk {
  public static final Quirk QUIRK = new FragileConstantColumns();

  private FragileConstantColumns() {
    super(Versions.all(Product.MYSQL), Versions.all(Product.MARIADB));
  }

  /** Whether the optional side of a join must not be merged into it. */
  public static boolean mustBeStored(Rel side, Context context) {
    return context.has(QUIRK)
        && Lists.any(
            side.output(),
            column ->
                !context.isMadeByRules(column)
                    && Region.of(side).resolve(column) instanceof Literal);
  }
}

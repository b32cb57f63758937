package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Op;
import org.jspecify.annotations.Nullable;

/**
 * In WHERE, and only there, MySQL and MariaDB take IS NULL as true of a zero date in a NOT NULL
 * column. The test must not move, so the statement is left alone.
 *
 * <p>Evidence: {@code is-null-on-a-not-null-date}.
 */
final class ZeroDatesAreNull extends Quirk {
  static final Quirk QUIRK = new ZeroDatesAreNull();

  private ZeroDatesAreNull() {
    super(Versions.all(Product.MYSQL), Versions.all(Product.MARIADB));
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Lists.any(rel.expressions(), value -> Exprs.contains(value, ZeroDatesAreNull::testsDate))
        ? "IS NULL may find zero dates in a NOT NULL column, but only where it stands"
        : null;
  }

  private static boolean testsDate(Expr test) {
    if (!(Exprs.is(test, Op.Kind.IS_NULL) && test.operands().get(0) instanceof Column column)) {
      return false;
    }
    Table.Field field = column.origin();
    SqlType.Family family = column.type().family();
    return field != null
        && field.notNull()
        && (family == SqlType.Family.DATE || family == SqlType.Family.TIMESTAMP);
  }
}

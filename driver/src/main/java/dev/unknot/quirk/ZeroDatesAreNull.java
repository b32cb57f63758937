package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Op;
import org.jspecify.annotations.Nullable;

/**
 * In WHERE, and only there, MySQL and MariaDB take IS NULL as true of a zero date in a NOT NULL
 * column. The test must not move, so the statement is left alone.
 *
 * <p>Evidence: {@code is-null-on-a-not-null-date}, {@code isnull-function-finds-zero-dates}, {@code
 * zero-dates-through-a-view}.
 */
final class ZeroDatesAreNull extends Quirk {
  static final Quirk QUIRK = new ZeroDatesAreNull();

  private static final String REASON =
      "IS NULL may find zero dates in a NOT NULL column, but only where it stands";

  private ZeroDatesAreNull() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return testsDate(rel) ? REASON : null;
  }

  /** A rule may bring in such a test, to find the rows without a partner. */
  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return contains(
            rewrite, rel -> (rel instanceof Filter || rel instanceof Join) && testsDate(rel))
        ? REASON
        : null;
  }

  private static boolean testsDate(Rel rel) {
    return Exprs.contains(rel.expressions(), ZeroDatesAreNull::testsDate);
  }

  private static boolean testsDate(Expr test) {
    if (!(test instanceof Call call
        && (call.kind() == Op.Kind.IS_NULL || call.op().name().equals("ISNULL"))
        && call.operand(0) instanceof Column column)) {
      return false;
    }
    // A view's column may stand for one that is NOT NULL.
    Table.Field field = column.origin();
    SqlType.Family family = column.type().family();
    return field != null
        && (field.notNull() || field.computed())
        && (family == SqlType.Family.DATE || family == SqlType.Family.TIMESTAMP);
  }
}

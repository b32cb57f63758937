package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.bind.Bound;
import dev.unknot.sql.Declined;
import org.jspecify.annotations.Nullable;

/**
 * Before 2.3, H2 makes a temporary view of each CTE, and describes a prepared statement with other
 * labels and table names than it gives when run. A statement with a WITH clause is left alone.
 *
 * <p>Evidence: {@code cte-read-twice}.
 */
public final class CtesAsViews extends Quirk {
  static final Quirk QUIRK = new CtesAsViews();

  private static final String REASON =
      "this version describes a statement with a WITH clause otherwise than it runs it";

  private CtesAsViews() {
    super(Versions.before(Product.H2, "2.3"));
  }

  @Override
  @Nullable String hazard(Bound statement) {
    return statement.hasWith() ? REASON : null;
  }

  /** Refuses to write such a statement back, as the original may also lose a marker's value. */
  public static void check(Bound original, Context context) {
    if (original.hasWith() && context.has(QUIRK)) {
      throw new Declined(REASON);
    }
  }
}

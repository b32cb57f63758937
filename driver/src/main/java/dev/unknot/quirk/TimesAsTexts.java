package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * On MySQL, NULLIF of a date or a time is a text. It compares as a time where it is computed, and
 * not always once a derived table has stored it.
 *
 * <p>Evidence: {@code nullif-of-a-date}.
 */
final class TimesAsTexts extends Quirk {
  static final Quirk QUIRK = new TimesAsTexts();

  private static final Set<Family> TIMES =
      Set.of(Family.DATE, Family.TIME, Family.TIMESTAMP, Family.TIMESTAMP_TZ);

  private TimesAsTexts() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Exprs.contains(rel.expressions(), part -> isTextOfTime(part, context))
        ? "NULLIF of a date or a time is a text or a time, as the database plans it"
        : null;
  }

  private static boolean isTextOfTime(Expr value, Context context) {
    return value instanceof Call call
        && call.op().name().equals("NULLIF")
        && TIMES.contains(context.types().of(call.operand(0)).family());
  }
}

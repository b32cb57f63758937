package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import org.jspecify.annotations.Nullable;

/**
 * On MySQL, NULLIF of a date or a time is a text. It compares as a time where it is computed, and
 * not always once a derived table has stored it.
 *
 * <p>Evidence: {@code nullif-of-a-date}.
 */
final class TimesAsTexts extends Quirk {
  static final Quirk QUIRK = new TimesAsTexts();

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
        && Types.isTemporal(context.types().of(call.operand(0)));
  }
}

package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Plan;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB gives a time that is made of a double six digits after the point, none or nineteen, by
 * where the double was computed.
 *
 * <p>Evidence: {@code moment-of-an-average-or-zero}.
 */
final class TimesOfDoubles extends Quirk {
  static final Quirk QUIRK = new TimesOfDoubles();

  private static final Set<String> MAKING_TIMES = Set.of("FROM_UNIXTIME", "ADDTIME", "SUBTIME");

  private TimesOfDoubles() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return ReturnedValues.anyIsRead(
            original,
            context,
            type -> type.family() == Family.FLOAT || type.equals(SqlType.UNKNOWN),
            (call, operand) -> MAKING_TIMES.contains(call.op().name()))
        ? "a time that is made of a double would get other digits if the double were moved"
        : null;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB make another number of a date or a time if it reaches an aggregate through a
 * CASE or a temporary table: one without its sign, with other digits, or zero.
 *
 * <p>Evidence: {@code bits-of-negative-times}, and the case after it.
 */
final class TimesAsNumbers extends Quirk {
  static final Quirk QUIRK = new TimesAsNumbers();

  private static final Set<String> CALCULATING =
      Set.of("SUM", "AVG", "BIT_AND", "BIT_OR", "BIT_XOR");

  private TimesAsNumbers() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Exprs.contains(
            rel.expressions(),
            part ->
                part instanceof Call call
                    && CALCULATING.contains(call.op().name())
                    && Types.isTemporal(context.types().of(call.operand(0))))
        ? "the number that a date or a time is added up as depends on the plan"
        : null;
  }
}

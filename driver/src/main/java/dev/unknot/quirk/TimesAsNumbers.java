package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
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
    return hasCall(
            rel,
            call ->
                CALCULATING.contains(call.op().name())
                    && Lists.any(
                        call.operands(), operand -> Types.isTemporal(context.types().of(operand))))
        ? "the number that a date or a time is added up as depends on the plan"
        : null;
  }
}

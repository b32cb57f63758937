package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB's length for the UNHEX of a LONGTEXT overflows to zero, so a temporary table empties the
 * value.
 *
 * <p>Evidence: {@code bytes-of-a-long-text}.
 */
final class EmptiedBytes extends Quirk {
  static final Quirk QUIRK = new EmptiedBytes();

  private EmptiedBytes() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return hasCall(
            rel,
            call ->
                call.op().name().equals("UNHEX")
                    && Lists.any(
                        call.operands(),
                        operand -> context.types().of(operand).name().equals("longtext")))
        ? "the bytes of a long text could be stored empty"
        : null;
  }
}

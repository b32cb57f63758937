package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB takes a BIGINT UNSIGNED from 2^63 on for negative, if a subquery, a MIN or a MAX returns
 * it and it is read as a double. It reads a column rightly.
 *
 * <p>Evidence: {@code root-of-a-huge-unsigned-number}.
 */
final class SignedAsDoubles extends Quirk {
  static final Quirk QUIRK = new SignedAsDoubles();

  private static final Set<String> OF_DOUBLES =
      Set.of(
          ("DOUBLE FLOAT SIGN SQRT POW POWER EXP LN LOG LOG2 LOG10 SIN COS TAN COT ASIN ACOS ATAN ATAN2"
                  + " DEGREES RADIANS STD STDDEV STDDEV_POP STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP")
              .split(" "));

  private SignedAsDoubles() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return readsOne(original, context) || readsOne(rewrite, context)
        ? "a huge unsigned number is read as a double in another way once it is moved"
        : null;
  }

  private static boolean readsOne(Plan plan, Context context) {
    return ReturnedValues.anyIsRead(
        plan,
        context,
        type -> type.name().equals("bigint unsigned"),
        (call, operand) -> readsDouble(call, context.types()));
  }

  private static boolean readsDouble(Call call, Types types) {
    boolean convertsTexts =
        call.kind() == Op.Kind.ARITHMETIC
            || call.op().name().equals("GREATEST")
            || call.op().name().equals("LEAST");
    return OF_DOUBLES.contains(call.op().nameOrTarget())
        || Lists.any(
            call.operands(),
            other -> types.mayBeDouble(other) || (convertsTexts && Types.isText(types.of(other))));
  }
}

package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.ConstantKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB gives a rounded double 17 digits before the point, and turns a larger one into 1e17 when
 * it stores it.
 *
 * <p>Evidence: {@code largest-of-huge-rounded-doubles}, and the cases after it.
 */
public final class ClampedDoubles extends Quirk {
  public static final Quirk QUIRK = new ClampedDoubles();

  private static final Set<String> ROUNDING =
      Set.of("ROUND", "TRUNCATE", "FLOOR", "CEIL", "CEILING");
  private static final Set<String> GROWING = Set.of("POW", "POWER", "EXP");

  private static final Literal FLOATING_ZERO = new Literal("0e0", ConstantKind.OTHER);

  private ClampedDoubles() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return NewlyStored.any(original, rewrite, value -> isCutWhenStored(value, context.types()))
        ? "a rounded double could be stored in too few digits"
        : null;
  }

  @Override
  boolean isCutWhenStored(Expr value, Types types) {
    return mayBeClamped(value, types);
  }

  private static boolean mayBeClamped(Expr value, Types types) {
    return Exprs.contains(value, part -> roundsDouble(part, types));
  }

  /** The plan, with sort keys that keep all their digits when they are stored. */
  public static Plan withWideSortKeys(Plan plan, Context context) {
    Sources sources = context.sources(plan);
    return transform(
        plan,
        rel ->
            rel instanceof Order
                ? rel.mapExpressions(
                    key ->
                        isClampedNumber(sources.behind(key), context.types())
                            ? Exprs.arithmetic(key, "+", FLOATING_ZERO)
                            : key)
                : rel);
  }

  private static boolean isClampedNumber(Expr value, Types types) {
    return roundsDouble(value, types)
        || (types.of(value).family() == Family.FLOAT && mayBeClamped(value, types));
  }

  private static boolean roundsDouble(Expr value, Types types) {
    return isCall(value, ROUNDING)
        && (Types.isText(types.of(value.operands().get(0)))
            || Exprs.contains(
                value, part -> types.of(part).family() == Family.FLOAT || isCall(part, GROWING)));
  }

  private static boolean isCall(Expr value, Set<String> names) {
    return value instanceof Call call
        && !call.operands().isEmpty()
        && names.contains(call.op().name());
  }
}

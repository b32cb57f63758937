package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;

/**
 * On H2, HAVING or a window can fail over groups whose aggregates have a FILTER, and H2 moves outer
 * conditions into HAVING by itself. So an aggregate takes its condition in a CASE. Where that could
 * change its type, the writer puts HAVING and windows in a block above.
 *
 * <p>Evidence: {@code filtered-aggregate-above-groups}, {@code filtered-count-under-a-join}.
 */
public final class FragileFilteredGroups extends Quirk {
  public static final Quirk QUIRK = new FragileFilteredGroups();

  private FragileFilteredGroups() {
    super(Product.H2);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Aggregate groups && !groups.isUngrouped()
                ? rel.mapExpressions(value -> withoutFilter(value, context))
                : rel);
  }

  static Expr withoutFilter(Expr value, Context context) {
    if (!Exprs.is(value, Op.Kind.FILTER)) {
      return value;
    }
    Call function = Exprs.function(value);
    Expr condition = value.operands().get(1);
    if (function.op().name().equals("COUNT") && function.operands().isEmpty()) {
      return context.call("COUNT", Exprs.when(condition, Literal.ONE));
    }
    return function.operands().size() == 1
            && keepsTypeOverCase(function, context)
            && (function.op().name().equals("COUNT")
                || !Exprs.contains(condition, FragileFilteredGroups::mayBeFolded))
        ? Exprs.mapOperands(function, operand -> Exprs.when(condition, operand))
        : value;
  }

  /** A CASE that H2 folds into NULL has no type left. */
  private static boolean mayBeFolded(Expr part) {
    return part.equals(Literal.NULL)
        || part.equals(Literal.FALSE)
        || (Types.isComparison(part) && part.free().isEmpty());
  }

  private static boolean keepsTypeOverCase(Call function, Context context) {
    SqlType type = context.types().of(function.operand(0));
    return switch (function.op().name()) {
      case "COUNT" -> true;
      case "SUM", "AVG" -> Types.isNumber(type);
      case "MIN", "MAX" -> type.family() == SqlType.Family.INTEGER;
      default -> false;
    };
  }
}

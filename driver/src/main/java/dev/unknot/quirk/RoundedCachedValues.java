package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB rounds the average or quotient that a correlated subquery gives, but only when it takes
 * that from its cache or stores it beside a group. What is computed from it then depends on the
 * order of the rows, so the statement is left alone.
 *
 * <p>Evidence: {@code quotient-of-a-cached-average}, {@code quotient-of-a-stored-average}.
 */
final class RoundedCachedValues extends Quirk {
  static final Quirk QUIRK = new RoundedCachedValues();

  /** These give the same whether their operand is rounded or their result. */
  private static final Set<String> PASSING =
      Set.of("COALESCE", "IFNULL", "IF", "ABS", "GREATEST", "LEAST", "MIN", "MAX", "COUNT");

  private RoundedCachedValues() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    List<Expr> values =
        rel instanceof Order
            ? Lists.map(rel.expressions(), Region.of(rel.input())::resolve)
            : rel.expressions();
    List<Subquery> computedWith = new ArrayList<>();
    values.forEach(value -> collect(value, false, context, computedWith));
    return Lists.all(computedWith, subquery -> runsOnceForEachValue(subquery, rel, context))
        ? null
        : "the database rounds a subquery's quotient for some rows before it computes with it";
  }

  private static void collect(Expr value, boolean computed, Context context, List<Subquery> found) {
    Types types = context.types();
    if (value instanceof Subquery subquery
        && computed
        && subquery.isCorrelated()
        && types.hasHiddenDigits(subquery)
        && types.of(subquery).family() != Family.FLOAT) {
      found.add(subquery);
    }
    boolean computes =
        value instanceof Call call
            && (Exprs.is(call, Kind.ARITHMETIC)
                || Exprs.is(call, Kind.CAST)
                || (Exprs.is(call, Kind.FUNCTION) && !PASSING.contains(call.op().name())));
    boolean seen = computes || (computed && types.of(value).family() != Family.BOOLEAN);
    List<Expr> arms = Exprs.picked(value, PASSING);
    for (Expr operand : value.operands()) {
      boolean widened =
          arms.contains(operand)
              && Lists.any(arms, arm -> arm != operand && mayHaveMoreDigits(arm, context));
      collect(operand, seen || widened, context, found);
    }
  }

  private static boolean mayHaveMoreDigits(Expr value, Context context) {
    SqlType type = context.types().of(value);
    return switch (type.family()) {
      case INTEGER, BOOLEAN, TEXT, CHAR -> false;
      case DECIMAL -> {
        int scale =
            value instanceof Literal literal
                ? new BigDecimal(literal.text()).scale()
                : type.scale();
        yield scale < 0 || scale > context.dialect().quotientDigits();
      }
      default -> !value.equals(Literal.NULL);
    };
  }

  private static boolean runsOnceForEachValue(Subquery subquery, Rel host, Context context) {
    if (!(host instanceof Project || host instanceof Filter) || !host.free().isEmpty()) {
      return false;
    }
    Rel rows = host.input();
    while (rows instanceof Filter || rows instanceof Order) {
      rows = rows.input();
    }
    return !(rows instanceof Aggregate || rows instanceof Window)
        && context.keys().isUnique(host.input(), subquery.plan().free());
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB takes ANY and ALL, other than IN and NOT IN, for never NULL if their left side is. Where
 * its plan stores such a value, UNKNOWN becomes FALSE. As a condition, it is read rightly.
 *
 * <p>Evidence: {@code all-of-a-null-in-a-sorted-list}, and the case after it.
 */
final class NeverUnknownQuantifiers extends Quirk {
  static final Quirk QUIRK = new NeverUnknownQuantifiers();

  private static final String REASON = "the database may take an unknown ANY or ALL for false";

  private NeverUnknownQuantifiers() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    boolean conditions = rel instanceof Filter || rel instanceof Join;
    return Lists.any(rel.expressions(), value -> isMisread(value, conditions, context))
        ? REASON
        : null;
  }

  /** A rule may have made a value of a condition. */
  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean isMisread(Expr value, boolean isCondition, Context context) {
    if (!isCondition && value instanceof Subquery test && hidesUnknown(test, context)) {
      return true;
    }
    List<Expr> operands = value.operands();
    for (int i = 0; value.hasSubquery() && i < operands.size(); i++) {
      boolean decides =
          Exprs.is(value, Op.Kind.CASE)
              ? i % 2 == 0 && i + 1 < operands.size()
              : isCondition && isConnective(value);
      if (isMisread(operands.get(i), decides, context)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isConnective(Expr value) {
    return Exprs.is(value, Op.Kind.AND)
        || Exprs.is(value, Op.Kind.OR)
        || Exprs.is(value, Op.Kind.NOT);
  }

  private static boolean hidesUnknown(Subquery test, Context context) {
    String ofMembership = test.kind() == SubqueryKind.ANY ? "=" : "<>";
    return !test.operands().isEmpty()
        && !test.comparison().equals(ofMembership)
        && !Lists.any(test.operands(), NeverUnknownQuantifiers::isDeclaredNullable)
        && !context.nulls().neverNull(test.plan()).covers(test.plan().columns());
  }

  private static boolean isDeclaredNullable(Expr value) {
    return value instanceof Column column && column.origin() != null && !column.origin().notNull();
  }
}

package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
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
import dev.unknot.plan.Rels;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a column with fractions is equated both with a constant and with an integer column, MySQL
 * may look up the rounded constant. Whether it does depends on the plan, in the original too.
 *
 * <p>Evidence: {@code outer-join-by-a-fixed-fraction}.
 */
final class RoundedConstantKeys extends Quirk {
  static final Quirk QUIRK = new RoundedConstantKeys();

  private RoundedConstantKeys() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return isAtRisk(original) || isAtRisk(rewrite)
        ? "the database could round a constant that an integer is joined to"
        : null;
  }

  private static boolean isAtRisk(Plan plan) {
    Set<Object> fixed = new HashSet<>();
    Set<Object> joined = new HashSet<>();
    plan.trees().forEach(tree -> Rels.forEach(tree, rel -> collect(rel, fixed, joined)));
    return Lists.any(fixed, joined::contains);
  }

  private static void collect(Rel rel, Set<Object> fixed, Set<Object> joined) {
    if (!(rel instanceof Filter || rel instanceof Join)) {
      return;
    }
    for (Expr test : Lists.filter(Exprs.conjuncts(rel.expressions()), Exprs::equates)) {
      for (int side = 0; side < 2; side++) {
        Expr other = test.operands().get(1 - side);
        if (test.operands().get(side) instanceof Column column && hasFractions(column.type())) {
          Object underAnyAlias = Objects.requireNonNullElse(column.origin(), column);
          if (other.free().isEmpty()) {
            fixed.add(underAnyAlias);
          } else if (other instanceof Column key && key.type().family() == Family.INTEGER) {
            joined.add(underAnyAlias);
          }
        }
      }
    }
  }

  private static boolean hasFractions(SqlType type) {
    return type.family() == Family.FLOAT || (type.family() == Family.DECIMAL && type.scale() != 0);
  }
}

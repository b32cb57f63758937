package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Nature;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * MariaDB finds 2 for {@code n = 1.5}, if the plan looks that up in an index. So the rows that are
 * found are tested again.
 *
 * <p>Evidence: {@code fraction-in-one-arm}, {@code fraction-of-a-derived-table}.
 */
final class RoundedConstants extends Quirk {
  static final Quirk QUIRK = new RoundedConstants();

  private RoundedConstants() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    Map<Column, Expr> constants = new HashMap<>();
    return transform(
        finished,
        rel -> {
          if (rel instanceof Project list) {
            list.items().forEach(item -> noteConstant(item, constants));
          }
          return rechecked(rel, constants, context);
        });
  }

  /** A derived table's constant is written in the place of its column. */
  private static void noteConstant(Item item, Map<Column, Expr> constants) {
    Expr value = constants.getOrDefault(item.value(), item.value());
    if (value.free().isEmpty()) {
      constants.put(item.column(), value);
    }
  }

  private static Rel rechecked(Rel rel, Map<Column, Expr> constants, Context context) {
    if (!(rel instanceof Filter || rel instanceof Join)) {
      return rel;
    }
    List<Expr> tests = new ArrayList<>(rel.expressions());
    for (Expr test : Lists.filter(rel.expressions(), Exprs::isEqualityOrListOfOne)) {
      for (int side = 0; side < 2; side++) {
        Expr constant = test.operands().get(1 - side);
        if (test.operands().get(side) instanceof Column column
            && Types.isExactNumber(column.type())
            && mayHaveMoreDigits(
                constants.getOrDefault(constant, constant),
                Math.max(0, column.type().scale()),
                context)) {
          tests.add(Exprs.equal(Exprs.arithmetic(column, "+", Literal.ZERO), constant));
        }
      }
    }
    return tests.size() == rel.expressions().size()
        ? rel
        : rel.with(rel.inputs(), tests, rel.defined());
  }

  private static boolean mayHaveMoreDigits(Expr value, int scale, Context context) {
    if (Exprs.is(value, Op.Kind.NEGATE)) {
      return mayHaveMoreDigits(value.operands().get(0), scale, context);
    }
    return value instanceof Marker marker
        ? !context.assumptions().is(marker, Nature.WHOLE)
        : value instanceof Literal literal
            && !literal.text().matches("'?-?\\d+(\\.\\d{0," + scale + "})?'?|NULL|TRUE|FALSE");
  }
}

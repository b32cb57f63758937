package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.List;

/**
 * Where {@code <=>} closes a chain of equalities over a table with a window, MariaDB lets NULLs
 * pass all of them. Inferred filters can close such a chain.
 *
 * <p>Evidence: {@code null-safe-link-in-a-chain}.
 */
final class NullSafeChains extends Quirk {
  static final Quirk QUIRK = new NullSafeChains();

  private NullSafeChains() {
    super(Versions.all(Product.MARIADB));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (finished != original
        && contains(finished, Window.class::isInstance)
        && contains(finished, NullSafeChains::isAtRisk)) {
      throw new Declined("the database could take an equality for the null-safe one beside it");
    }
    return finished;
  }

  private static boolean isAtRisk(Rel rel) {
    if (!(rel instanceof Filter || rel instanceof Join)) {
      return false;
    }
    List<Expr> tests = Region.of(rel).conjuncts();
    Columns equated = Columns.readBy(Lists.filter(tests, Exprs::isEquality));
    return Lists.any(
        tests,
        test -> Exprs.is(test, Op.Kind.SAME) && Lists.all(test.operands(), equated::contains));
  }
}

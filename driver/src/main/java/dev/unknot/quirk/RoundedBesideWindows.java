package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Window;
import dev.unknot.sql.Declined;

/**
 * MariaDB rounds the quotients of a select list that has a window function. That shows where
 * another branch of a union has more digits, so such a branch gets no new window.
 *
 * <p>Evidence: {@code average-in-a-wider-union}, {@code quotient-in-a-wider-union}.
 */
final class RoundedBesideWindows extends Quirk {
  static final Quirk QUIRK = new RoundedBesideWindows();

  private RoundedBesideWindows() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (contains(finished, rel -> roundsInBranch(rel, context))
        && !contains(original, rel -> roundsInBranch(rel, context))) {
      throw new Declined("a window would round a quotient that a union may show in full");
    }
    return finished;
  }

  private static boolean roundsInBranch(Rel rel, Context context) {
    return rel instanceof SetOp
        && Lists.any(
            rel.inputs(),
            branch ->
                context.types().hasHiddenDigits(branch)
                    && Rels.contains(branch, Window.class::isInstance));
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;

/**
 * For ALL and ANY, MySQL 8.0 takes the greatest or least of a subquery's rows. If those come
 * straight from HAVING, it misreads a result without rows. So they stay in a derived table.
 *
 * <p>Evidence: {@code all-of-no-groups}.
 */
final class MisreadExtremesOfGroups extends Quirk {
  static final Quirk QUIRK = new MisreadExtremesOfGroups();

  private MisreadExtremesOfGroups() {
    super(Versions.before(Product.MYSQL, "8.4"));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transformSubqueries(finished, MisreadExtremesOfGroups::fenced);
  }

  private static Expr fenced(Subquery subquery) {
    return subquery.comparison().matches("[<>]=?")
            && !subquery.isCorrelated()
            && filtersGroups(subquery.plan(), false)
        ? subquery.with(new Fence(subquery.plan()))
        : subquery;
  }

  private static boolean filtersGroups(Rel rel, boolean filtered) {
    return rel instanceof Project || rel instanceof Filter
        ? filtersGroups(rel.input(), filtered || rel instanceof Filter)
        : filtered && rel instanceof Aggregate;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Subquery;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB refuses a row before IN if one of its fields is a subquery, which merging a derived table
 * can make it.
 *
 * <p>Evidence: {@code row-with-a-field-that-becomes-a-subquery}.
 */
final class SubqueriesInRows extends Quirk {
  static final Quirk QUIRK = new SubqueriesInRows();

  private SubqueriesInRows() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return hasOne(rewrite, context) && !hasOne(original, context)
        ? "the database would refuse a subquery in a row before IN"
        : null;
  }

  private static boolean hasOne(Plan plan, Context context) {
    return contains(
        plan,
        rel ->
            Lists.any(
                Exprs.subqueries(rel.expressions()),
                test ->
                    test.operands().size() > 1
                        && Lists.any(
                            Lists.map(test.operands(), context.sources(plan)::behind),
                            Subquery.class::isInstance)));
  }
}

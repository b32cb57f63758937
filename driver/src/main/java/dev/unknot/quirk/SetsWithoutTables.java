package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import java.util.List;

/**
 * MySQL takes {@code a NOT IN (SELECT 3 FROM DUAL WHERE 3 > 0)} for its opposite, and so with ALL.
 * A set that has a condition is therefore given a table.
 *
 * <p>Evidence: {@code filtered-constant-as-a-set}.
 */
final class SetsWithoutTables extends Quirk {
  static final Quirk QUIRK = new SetsWithoutTables();

  private SetsWithoutTables() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transformSubqueries(
        finished,
        set -> set.operands().isEmpty() ? set : set.with(withTable(set.plan(), false, context)));
  }

  private static Rel withTable(Rel rel, boolean filtered, Context context) {
    if (rel instanceof Project || rel instanceof Filter) {
      return rel.mapInputs(input -> withTable(input, filtered || rel instanceof Filter, context));
    }
    return filtered && rel instanceof OneRow
        ? new Fence(new Project(rel, List.of(context.item(Literal.ONE))))
        : rel;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import java.util.List;

/**
 * Where IN reads one derived table, MySQL 8 may look the value up in it and forget every other
 * condition. It never does so in a join, so the table is joined to one row.
 *
 * <p>Evidence: {@code filter-beside-a-lookup}.
 */
final class UnfilteredLookups extends Quirk {
  static final Quirk QUIRK = new UnfilteredLookups();

  private UnfilteredLookups() {
    super(Versions.before(Product.MYSQL, "9.6"));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transformSubqueries(
        finished,
        subquery ->
            subquery.operands().isEmpty()
                ? subquery
                : subquery.with(joined(subquery.plan(), subquery.operands().size() > 1, context)));
  }

  private static Rel joined(Rel rel, boolean hasConditions, Context context) {
    if (rel instanceof Project || rel instanceof Filter) {
      return rel.mapInputs(input -> joined(input, hasConditions || rel instanceof Filter, context));
    } else if (!hasConditions
        || rel instanceof Join
        || rel instanceof OneRow
        || (rel instanceof Scan scan && scan.source().view() == null)) {
      return rel;
    }
    Rel one = new Fence(new Project(OneRow.INSTANCE, List.of(context.item(Literal.ONE))));
    return new Project(Join.cross(rel, one), Item.passing(rel.output()));
  }
}

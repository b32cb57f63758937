package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Window;

/**
 * PostgreSQL makes a test of a window's COUNT part of the window. If the count reads a subquery, as
 * it can once a derived table is merged, planning then fails. So the rows below it are stored.
 *
 * <p>Evidence: {@code count-of-a-subquery-in-a-window}.
 */
final class SubqueriesUnderCounts extends Quirk {
  static final Quirk QUIRK = new SubqueriesUnderCounts();

  private SubqueriesUnderCounts() {
    super(Product.POSTGRES);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Window
                    && Lists.any(rel.expressions(), SubqueriesUnderCounts::countsValues)
                    && listsSubquery(rel.input())
                ? rel.mapInputs(input -> new Fence(input, Fence.Reason.STORED))
                : rel);
  }

  private static boolean countsValues(Expr over) {
    Expr function = over.operands().get(0);
    return !function.free().isEmpty()
        && Exprs.contains(
            function, value -> value instanceof Call call && call.op().name().equals("COUNT"));
  }

  private static boolean listsSubquery(Rel rel) {
    Rel view = rel instanceof Scan scan ? scan.source().view() : null;
    return (rel instanceof Project && Rels.hasSubquery(rel))
        || (view != null && listsSubquery(view))
        || Lists.any(rel.inputs(), SubqueriesUnderCounts::listsSubquery);
  }
}

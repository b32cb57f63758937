package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.List;

/**
 * For DISTINCT, MySQL may read only the first row of each value in an index, and make the anti-join
 * of a NOT EXISTS or NOT IN after that. Values are then lost. So such a test stands in a CASE.
 *
 * <p>Evidence: {@code distinct-over-an-anti-join}.
 */
final class SkipsBeforeAntiJoins extends Quirk {
  static final Quirk QUIRK = new SkipsBeforeAntiJoins();

  private SkipsBeforeAntiJoins() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Aggregate groups && maySkip(groups)
                ? rel.mapInputs(SkipsBeforeAntiJoins::guarded)
                : rel);
  }

  /** Whether one row of each group, or of each distinct value, would be enough. */
  private static boolean maySkip(Aggregate groups) {
    return Lists.all(
        Item.values(groups.calls()),
        call ->
            Exprs.function(call).op().isDistinct()
                || (groups.isPlainlyGrouped() && Exprs.function(call).op().isExtreme()));
  }

  private static Rel guarded(Rel rel) {
    if (rel instanceof Filter || rel instanceof Join) {
      return rel.mapInputs(SkipsBeforeAntiJoins::guarded)
          .mapExpressions(
              test -> isAntiJoin(test) ? Exprs.inOrder(List.of(), List.of(test)) : test);
    }
    return rel instanceof Project || rel instanceof Fence || rel instanceof Order
        ? rel.mapInputs(SkipsBeforeAntiJoins::guarded)
        : rel;
  }

  private static boolean isAntiJoin(Expr test) {
    return test instanceof Subquery all
        ? all.kind() == SubqueryKind.ALL
        : (Exprs.is(test, Kind.NOT) || Exprs.is(test, Kind.IS_TRUTH))
            && test.operands().get(0) instanceof Subquery nested
            && nested.kind() != SubqueryKind.SCALAR;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.function.Predicate;

/**
 * When MySQL turns EXISTS or IN into a join, it may tell rows apart by their place in a lateral
 * table, which it fills anew for each outer row. Rows are then repeated.
 *
 * <p>Evidence: {@code lateral-groups-beside-two-lists}.
 */
final class UnweededLaterals extends Quirk {
  static final Quirk QUIRK = new UnweededLaterals();

  private UnweededLaterals() {
    super(Versions.all(Product.MYSQL));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (finished != original
        && contains(
            finished,
            rel ->
                merges(rel, UnweededLaterals::isLateral)
                    && merges(rel, UnweededLaterals::mayJoinASet))) {
      throw new Declined(
          "beside a lateral table, the database could repeat the rows of EXISTS or IN");
    }
    return finished;
  }

  /** Whether the test holds for a node that the database may plan as one join with this one. */
  private static boolean merges(Rel rel, Predicate<Rel> test) {
    return (rel instanceof Join || rel instanceof Filter || rel instanceof Project)
        && (test.test(rel) || Lists.any(rel.inputs(), input -> merges(input, test)));
  }

  private static boolean isLateral(Rel rel) {
    return rel instanceof Join join && join.isDependent();
  }

  private static boolean mayJoinASet(Rel rel) {
    return !(rel instanceof Project)
        && Lists.any(
            Exprs.conjuncts(rel.expressions()),
            term -> term instanceof Subquery set && set.kind() != SubqueryKind.SCALAR);
  }
}

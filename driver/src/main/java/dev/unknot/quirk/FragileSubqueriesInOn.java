package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.List;

/**
 * On MySQL, a subquery in the ON clause of an outer join can lose rows, unless the optional side is
 * a table of its own. So that side stays a derived table, and a subquery that filters it is kept
 * out of ON.
 *
 * <p>Evidence: {@code list-of-keys-in-on}, {@code set-below-two-outer-joins}.
 */
public final class FragileSubqueriesInOn extends Quirk {
  public static final Quirk QUIRK = new FragileSubqueriesInOn();

  private FragileSubqueriesInOn() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(finished, rel -> withoutSemiJoins(fenced(rel)));
  }

  private static Rel fenced(Rel rel) {
    return rel instanceof Join join
            && join.kind() == Join.Kind.LEFT
            && Rels.hasSubquery(join)
            && (join.right() instanceof Project
                || join.right() instanceof Filter
                || join.right() instanceof Join)
        ? new Join(Join.Kind.LEFT, join.left(), new Fence(join.right()), join.expressions())
        : rel;
  }

  /**
   * As a semi-join there, EXISTS or IN can lose its own conditions. In a CASE it stays a subquery.
   *
   * <p>Evidence: {@code empty-exists-in-on}, {@code set-in-on-below-a-join}.
   */
  private static Rel withoutSemiJoins(Rel rel) {
    return rel instanceof Join join && join.kind() == Join.Kind.LEFT
        ? rel.mapExpressions(
            test -> testsSet(List.of(test)) ? Exprs.inOrder(List.of(), List.of(test)) : test)
        : rel;
  }

  private static boolean testsSet(List<Expr> tests) {
    return Lists.any(Exprs.subqueries(tests), nested -> nested.kind() != SubqueryKind.SCALAR);
  }

  /** Whether the optional side of a join must not be merged into it. */
  public static boolean mustBeStored(Rel side, Context context) {
    return context.has(QUIRK) && filtersBySet(side);
  }

  /** The conditions on the left of an outer join move up to the ON clause too. */
  private static boolean filtersBySet(Rel rows) {
    Region region = Region.of(rows);
    return testsSet(region.conjuncts())
        || Lists.any(
            region.leaves(),
            leaf ->
                (leaf instanceof Join || leaf instanceof Project)
                    && filtersBySet(leaf.inputs().get(0)));
  }
}

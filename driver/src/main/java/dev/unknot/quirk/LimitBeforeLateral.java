package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;

/**
 * MySQL takes a table without a condition for one that always has a row. A lateral table need not,
 * so it cuts the sorted rows before it to the LIMIT, or the statement's max rows, too early. So
 * below a sort each lateral join gets a condition that MySQL cannot move, and a subquery that it
 * could turn into such a join is hidden in a CASE.
 *
 * <p>Evidence: {@code page-over-a-lateral-join}, {@code page-over-exists-of-groups}, {@code
 * MaxRowsTest}.
 */
final class LimitBeforeLateral extends Quirk {
  static final Quirk QUIRK = new LimitBeforeLateral();

  private LimitBeforeLateral() {
    super(Product.MYSQL);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    return transform(
        rewrite, rel -> rel instanceof Order ? rel.mapInputs(LimitBeforeLateral::guarded) : rel);
  }

  /** What lies below another sort has been guarded already, and groups are never cut early. */
  private static Rel guarded(Rel node) {
    if (node instanceof Order || (node instanceof Aggregate groups && !groups.calls().isEmpty())) {
      return node;
    }
    Rel rel = node.mapInputs(LimitBeforeLateral::guarded);
    if (rel instanceof Filter || rel instanceof Join) {
      rel = rel.mapExpressions(test -> mayBecomeLateral(test) ? isOne(test, Literal.ZERO) : test);
    }
    return rel instanceof Join join && join.isDependent()
        ? new Join(
            join.kind(),
            join.left(),
            join.right(),
            Lists.concat(join.expressions(), List.of(alwaysTrue(join))))
        : rel;
  }

  private static boolean mayBecomeLateral(Expr test) {
    return (Exprs.is(test, Op.Kind.NOT) ? test.operands().get(0) : test) instanceof Subquery nested
        && nested.kind() != SubqueryKind.SCALAR
        && needsLateral(nested.plan());
  }

  /** Whether it reads the outer row in something other than filters and joins of tables. */
  private static boolean needsLateral(Rel rel) {
    boolean merges =
        rel instanceof Filter
            || rel instanceof Join
            || rel instanceof Project
            || rel instanceof Scan;
    return !rel.free().isEmpty()
        && (!merges || Lists.any(rel.inputs(), LimitBeforeLateral::needsLateral));
  }

  /** It reads both sides, so it stays with the later one. */
  private static Expr alwaysTrue(Join join) {
    if (join.right().output().isEmpty()) {
      throw new Declined("the database could apply a LIMIT before a lateral join");
    }
    Column inner = join.right().output().get(0);
    Column outer = join.right().free().within(join.left().columns()).iterator().next();
    return isOne(
        Exprs.and(List.of(Exprs.equal(outer, outer), Exprs.equal(inner, inner))), Literal.ONE);
  }

  private static Expr isOne(Expr condition, Expr otherwise) {
    return Exprs.equal(Exprs.when(condition, Literal.ONE, otherwise), Literal.ONE);
  }
}

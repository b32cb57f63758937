package dev.unknot.rule.custom;

import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Statement;
import java.util.List;

/** Checks the plan that a custom rule returned. */
final class Validity {
  private final String rule;
  private long size;

  private Validity(String rule) {
    this.rule = rule;
  }

  /**
   * Throws a {@link RuleFailure} unless the new plan is well formed, with the old one's columns.
   */
  static void check(String rule, Plan before, Plan after) {
    Validity validity = new Validity(rule);
    validity.require(
        after.root().output().equals(before.root().output()), "its columns have changed");
    after.trees().forEach(tree -> validity.check(tree, Columns.NONE));
  }

  private void check(Rel rel, Columns outer) {
    Columns supplied = Columns.NONE;
    for (Rel input : rel.inputs()) {
      if (rel instanceof SetOp) {
        require(
            input.output().size() == rel.output().size(),
            "the branches of a set operation differ in their number of columns");
        check(input, outer);
      } else {
        require(!supplied.intersects(input.columns()), "a join has the same node on both sides");
        check(input, rel instanceof Join ? outer.plus(supplied) : outer);
        supplied = supplied.plus(input.columns());
      }
    }
    checkExpressions(rel, supplied, outer.plus(supplied));
  }

  private void checkExpressions(Rel rel, Columns supplied, Columns visible) {
    List<Expr> values = rel.expressions();
    size++;
    values.forEach(value -> size += value.size());
    require(size <= Statement.MAX_LENGTH, "it is too large");
    for (Subquery subquery : Exprs.subqueries(values)) {
      require(
          subquery.kind() == SubqueryKind.EXISTS
              || subquery.plan().output().size() == Math.max(1, subquery.operands().size()),
          "a subquery has more or fewer columns than its place takes");
      check(subquery.plan(), visible);
    }
    Columns missing = Columns.readBy(values).minus(visible);
    require(
        missing.isEmpty(),
        "no input supplies " + String.join(", ", Lists.map(missing, Column::name)));
    for (int i = 0; i < Math.min(values.size(), rel.defined().size()); i++) {
      Column column = rel.defined().get(i);
      require(
          column.equals(values.get(i)) || !supplied.contains(column),
          "a column that is only passed on has been given another value");
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new RuleFailure(rule, "returned an invalid plan: " + otherwise);
    }
  }
}

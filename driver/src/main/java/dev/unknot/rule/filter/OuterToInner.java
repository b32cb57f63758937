package dev.unknot.rule.filter;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.rule.Pass;
import java.util.List;

/** Narrows an outer join whose NULL-extended rows a condition above it would reject. */
final class OuterToInner {
  static final String NAME = "outer-to-inner-join";

  private OuterToInner() {}

  static Join apply(Join join, List<Expr> above, Pass pass) {
    if (join.isInner()
        || above.isEmpty()
        || !pass.allows(NAME)
        || join.isDependent()
        || pass.context().failures().canFail(join)
        || Lists.any(above, pass.context().failures()::canFail)) {
      return join;
    }
    Columns rejected = Nulls.rejected(above);
    boolean needsLeft = join.kind() == Join.Kind.LEFT || rejected.intersects(join.left().columns());
    Join.Kind kind =
        !needsLeft
            ? join.kind()
            : rejected.intersects(join.right().columns()) ? Join.Kind.INNER : Join.Kind.LEFT;
    // With nested loops alone, the database might then put a derived table on the inside.
    if (kind == join.kind()
        || !(InferFilters.isEverywhere(pass)
            || pass.context().has(Strategy.INDEXES_DERIVED_TABLES))) {
      return join;
    }
    pass.applied(NAME);
    return new Join(kind, join.left(), join.right(), join.expressions());
  }
}

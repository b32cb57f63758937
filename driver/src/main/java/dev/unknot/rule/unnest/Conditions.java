package dev.unknot.rule.unnest;

import dev.unknot.plan.Call;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Finds the tests with a subquery of which it only matters whether they are true. */
final class Conditions {
  private Conditions() {}

  /** Maps the terms of a filter's ANDs and ORs, and of each WHEN in a filter or a select list. */
  static Rel map(Rel node, UnaryOperator<Expr> mapper) {
    return node instanceof Filter || node instanceof Project
        ? node.mapExpressions(value -> map(value, node instanceof Filter, mapper))
        : node;
  }

  private static Expr map(Expr value, boolean condition, UnaryOperator<Expr> mapper) {
    if (!value.hasSubquery()) {
      return value;
    } else if (Exprs.is(value, Kind.AND) || Exprs.is(value, Kind.OR)) {
      return Exprs.mapOperands(value, term -> map(term, condition, mapper));
    } else if (value instanceof Call choice && choice.op().equals(Op.CASE)) {
      List<Expr> arms = new ArrayList<>(choice.operands());
      for (int i = 0; i + 1 < arms.size(); i += 2) {
        arms.set(i, map(arms.get(i), true, mapper));
      }
      return arms.equals(choice.operands()) ? choice : new Call(Op.CASE, arms);
    }
    Expr mapped = condition ? mapper.apply(value) : value;
    return mapped == value && value instanceof Call
        ? Exprs.mapOperands(value, operand -> map(operand, false, mapper))
        : mapped;
  }
}

package dev.unknot.rule.custom;

import dev.unknot.api.Expression;
import dev.unknot.api.PlanNode;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Signature;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Op;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An expression as custom rules see it. */
record ExpressionView(Expr expr, Visit visit) implements Expression {
  private static final Set<Op.Kind> VARIADIC = Set.of(Op.Kind.AND, Op.Kind.OR, Op.Kind.IN_LIST);

  @Override
  public Kind kind() {
    if (expr instanceof Column) {
      return Kind.COLUMN;
    } else if (expr instanceof Literal) {
      return Kind.LITERAL;
    } else if (expr instanceof Marker) {
      return Kind.PARAMETER;
    }
    return expr instanceof Subquery ? Kind.SUBQUERY : Kind.OPERATION;
  }

  @Override
  public String name() {
    if (expr instanceof Column column) {
      return column.name();
    } else if (expr instanceof Literal literal) {
      return literal.text();
    } else if (expr instanceof Marker marker) {
      return Integer.toString(marker.index());
    } else if (expr instanceof Subquery subquery) {
      return (subquery.comparison() + " " + subquery.kind()).strip();
    }
    return name(((Call) expr).op());
  }

  private static String name(Op op) {
    return switch (op.kind()) {
      case SAME -> "IS NOT DISTINCT FROM";
      case IS_NULL -> "IS NULL";
      case IS_NOT_NULL -> "IS NOT NULL";
      case IN_LIST -> "IN";
      case CASE -> "CASE";
      case SIMPLE_CASE -> "SIMPLE CASE";
      case BETWEEN, CAST, COLLATE, ROW, FILTER, OVER -> op.kind().name();
      default -> op.name().isEmpty() ? String.join("", op.pieces()).strip() : op.name();
    };
  }

  @Override
  public List<Expression> operands() {
    return visit.expressions(expr.operands());
  }

  @Override
  public Set<Expression> columns() {
    return Collections.unmodifiableSet(new LinkedHashSet<>(visit.expressions(expr.free())));
  }

  @Override
  public Optional<PlanNode> subquery() {
    return expr instanceof Subquery nested
        ? Optional.of(visit.view(nested.plan()))
        : Optional.empty();
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    List<Expr> others = Lists.map(operands, visit::expr);
    boolean variadic = expr instanceof Call call && VARIADIC.contains(call.kind());
    if (variadic ? others.size() < 2 : others.size() != expr.operands().size()) {
      throw new IllegalArgumentException(name() + " cannot take " + others.size() + " operands.");
    } else if (others.equals(expr.operands())) {
      return this;
    }
    return visit.view(
        expr instanceof Subquery nested
            ? new Subquery(nested.kind(), nested.plan(), others, nested.comparison())
            : new Call(((Call) expr).op(), others));
  }

  @Override
  public String toString() {
    return Signature.describe(expr);
  }
}

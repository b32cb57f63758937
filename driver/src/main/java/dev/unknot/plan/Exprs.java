package dev.unknot.plan;

import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds, takes apart and transforms expressions. */
public final class Exprs {
  private Exprs() {}

  public static boolean is(Expr expression, Kind kind) {
    return expression instanceof Call call && call.kind() == kind;
  }

  public static boolean isEquality(Expr expression) {
    return expression instanceof Call call && call.op().equals(Op.EQUALS);
  }

  /** Whether it is an equality, null-safe or not. */
  public static boolean equates(Expr expression) {
    return isEquality(expression) || is(expression, Kind.SAME);
  }

  /** Databases read an IN with a single member as an equality. */
  public static boolean isEqualityOrListOfOne(Expr test) {
    return isEquality(test) || (is(test, Kind.IN_LIST) && test.operands().size() == 2);
  }

  /** The conditions with every AND split, and without TRUE. */
  public static List<Expr> conjuncts(Collection<? extends Expr> conditions) {
    List<Expr> conjuncts = new ArrayList<>(conditions.size());
    for (Expr condition : conditions) {
      if (is(condition, Kind.AND)) {
        conjuncts.addAll(conjuncts(condition.operands()));
      } else if (!condition.equals(Literal.TRUE)) {
        conjuncts.add(condition);
      }
    }
    return conjuncts;
  }

  public static Expr and(List<? extends Expr> terms) {
    return terms.isEmpty()
        ? Literal.TRUE
        : terms.size() == 1 ? terms.get(0) : new Call(Op.AND, terms);
  }

  public static Expr or(List<? extends Expr> terms) {
    return terms.isEmpty()
        ? Literal.FALSE
        : terms.size() == 1 ? terms.get(0) : new Call(Op.OR, terms);
  }

  public static Expr not(Expr operand) {
    return new Call(Op.NOT, operand);
  }

  public static Expr compare(Expr left, String symbol, Expr right) {
    return new Call(Op.of(Kind.COMPARE, symbol), left, right);
  }

  public static Expr equal(Expr left, Expr right) {
    return new Call(Op.EQUALS, left, right);
  }

  public static Expr arithmetic(Expr left, String symbol, Expr right) {
    return new Call(Op.spelled(Kind.ARITHMETIC, symbol, "", " " + symbol + " ", ""), left, right);
  }

  public static Expr isNull(Expr operand) {
    return new Call(Op.IS_NULL, operand);
  }

  public static Expr isNotNull(Expr operand) {
    return new Call(Op.IS_NOT_NULL, operand);
  }

  /** CASE over pairs of condition and result, and perhaps a last result. */
  public static Expr when(Expr... operands) {
    return new Call(Op.CASE, operands);
  }

  /** True if all conditions are, with the later ones tested only where all earlier ones hold. */
  public static Expr inOrder(List<Expr> earlier, List<Expr> later) {
    Expr rest = when(and(later), Literal.ONE, Literal.ZERO);
    return equal(earlier.isEmpty() ? rest : when(and(earlier), rest, Literal.ZERO), Literal.ONE);
  }

  /** The comparison that gives the same result with its operands swapped. */
  public static String mirrored(String symbol) {
    return switch (symbol) {
      case "<" -> ">";
      case "<=" -> ">=";
      case ">" -> "<";
      case ">=" -> "<=";
      default -> symbol;
    };
  }

  /** The comparison that is true exactly when this one is false. */
  public static String negated(String symbol) {
    return switch (symbol) {
      case "<" -> ">=";
      case "<=" -> ">";
      case ">" -> "<=";
      case ">=" -> "<";
      case "=" -> "<>";
      default -> "=";
    };
  }

  /** Returns the expression itself if no operand changes. */
  public static Expr mapOperands(Expr expression, UnaryOperator<Expr> mapper) {
    List<Expr> operands = Lists.update(expression.operands(), mapper);
    if (operands == expression.operands()) {
      return expression;
    } else if (expression instanceof Subquery subquery) {
      return new Subquery(subquery.kind(), subquery.plan(), operands, subquery.comparison());
    }
    return new Call(((Call) expression).op(), operands);
  }

  /** Replaces the outermost parts for which the function has a result, in subqueries too. */
  public static Expr replace(Expr expression, Function<Expr, @Nullable Expr> replacement) {
    Expr replaced = replacement.apply(expression);
    if (replaced != null) {
      return replaced;
    }
    Expr mapped = mapOperands(expression, operand -> replace(operand, replacement));
    return mapped instanceof Subquery subquery && subquery.isCorrelated()
        ? subquery.with(
            Rels.mapAllExpressions(subquery.plan(), inner -> replace(inner, replacement)))
        : mapped;
  }

  /** Replaces free columns. */
  public static Expr substitute(Expr expression, Map<Column, ? extends Expr> values) {
    if (expression instanceof Column column) {
      Expr value = values.get(column);
      return value == null ? column : value;
    } else if (!Lists.any(expression.free(), values::containsKey)) {
      return expression;
    }
    Expr mapped = mapOperands(expression, operand -> substitute(operand, values));
    return mapped instanceof Subquery subquery
        ? subquery.with(Rels.substitute(subquery.plan(), values))
        : mapped;
  }

  public static List<Expr> substitute(List<Expr> expressions, Map<Column, ? extends Expr> values) {
    return Lists.update(expressions, expression -> substitute(expression, values));
  }

  /** Replaces each subquery that is not within the plan of another, operands first. */
  public static Expr mapSubqueries(Expr expression, Function<Subquery, Expr> mapper) {
    if (!expression.hasSubquery()) {
      return expression;
    }
    Expr mapped = mapOperands(expression, operand -> mapSubqueries(operand, mapper));
    return mapped instanceof Subquery subquery ? mapper.apply(subquery) : mapped;
  }

  /** The subqueries that are not within the plan of another, operands first. */
  public static List<Subquery> subqueries(List<? extends Expr> expressions) {
    List<Subquery> found = new ArrayList<>();
    collectSubqueries(expressions, found);
    return found;
  }

  private static void collectSubqueries(List<? extends Expr> expressions, List<Subquery> found) {
    for (Expr expression : expressions) {
      if (expression.hasSubquery()) {
        collectSubqueries(expression.operands(), found);
        if (expression instanceof Subquery subquery) {
          found.add(subquery);
        }
      }
    }
  }

  /** Whether the test holds for the expression or a part of it outside the plans of subqueries. */
  public static boolean contains(Expr expression, Predicate<Expr> test) {
    if (test.test(expression)) {
      return true;
    }
    for (Expr operand : expression.operands()) {
      if (contains(operand, test)) {
        return true;
      }
    }
    return false;
  }

  /** The same for any of several expressions. */
  public static boolean contains(List<? extends Expr> expressions, Predicate<Expr> test) {
    return Lists.any(expressions, expression -> contains(expression, test));
  }

  /** The results of a CASE of either kind; none for another expression. */
  public static List<Expr> results(Expr expression) {
    List<Expr> results = new ArrayList<>();
    if (is(expression, Kind.CASE) || is(expression, Kind.SIMPLE_CASE)) {
      List<Expr> operands = expression.operands();
      int firstThen = is(expression, Kind.CASE) ? 1 : 2;
      for (int i = firstThen; i < operands.size(); i += 2) {
        results.add(operands.get(i));
      }
      if ((operands.size() - firstThen) % 2 == 0) {
        results.add(operands.get(operands.size() - 1));
      }
    }
    return results;
  }

  /** The operands that a CASE, or a function of one of these names, may give as its value. */
  public static List<Expr> picked(Expr expression, Set<String> functions) {
    if (expression instanceof Call call && functions.contains(call.op().name())) {
      return call.operands().subList(call.op().name().equals("IF") ? 1 : 0, call.operands().size());
    }
    return results(expression);
  }

  /** The same, and the value that a scalar subquery returns. */
  public static List<? extends Expr> pickedOrReturned(Expr expression, Set<String> functions) {
    return expression instanceof Subquery subquery && subquery.kind() == SubqueryKind.SCALAR
        ? subquery.plan().output()
        : picked(expression, functions);
  }

  /** Whether a database may see while it plans that the condition never holds. */
  public static boolean mayBeKnownFalse(Expr condition) {
    List<Expr> sides = condition.operands();
    if (is(condition, Kind.COMPARE) && sides.get(0).equals(sides.get(1))) {
      return !isEquality(condition) || sides.contains(Literal.NULL);
    }
    return condition.free().isEmpty()
        ? !contains(condition, Marker.class::isInstance) && !condition.equals(Literal.TRUE)
        : sides.contains(Literal.NULL);
  }

  /** The function under any FILTER and OVER. */
  public static Call function(Expr call) {
    return is(call, Kind.FILTER) || is(call, Kind.OVER)
        ? function(call.operands().get(0))
        : (Call) call;
  }
}

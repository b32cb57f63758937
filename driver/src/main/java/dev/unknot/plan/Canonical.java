package dev.unknot.plan;

import dev.unknot.catalog.SqlType;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One spelling for conditions that differ in the order of operands or the place of NOT. */
public final class Canonical {
  private static final Comparator<Expr> ORDER =
      Comparator.<Expr, Boolean>comparing(operand -> operand.free().isEmpty())
          .thenComparingInt(Expr::hashCode);

  private Canonical() {}

  /** A condition with the same truth value, though its parts may be evaluated in another order. */
  public static Expr condition(Expr condition, Types types) {
    return condition(condition, true, types);
  }

  private static Expr condition(Expr condition, boolean positive, Types types) {
    if (condition instanceof Call call) {
      if (call.kind() == Kind.NOT) {
        return condition(call.operand(0), !positive, types);
      } else if (call.kind() == Kind.AND || call.kind() == Kind.OR) {
        Kind kind = (call.kind() == Kind.AND) == positive ? Kind.AND : Kind.OR;
        Set<Expr> terms = new LinkedHashSet<>();
        collect(call, positive, terms, types);
        List<Expr> sorted = new ArrayList<>(terms);
        sorted.sort(ORDER);
        return kind == Kind.AND ? Exprs.and(sorted) : Exprs.or(sorted);
      } else if (isTestOfBoolean(call, types)) {
        return condition(call.operand(0), positive == call.operand(1).equals(Literal.TRUE), types);
      } else if (!positive && call.kind() == Kind.COMPARE && hasOpposite(call, types)) {
        return value(
            Exprs.compare(call.operand(0), Exprs.negated(call.op().name()), call.operand(1)),
            types);
      } else if (!positive
          && call.kind() == Kind.IS_NULL
          && types.of(call.operand(0)).family() != SqlType.Family.UNKNOWN) {
        return Exprs.isNotNull(value(call.operand(0), types));
      }
    }
    Expr value = value(condition, types);
    return positive ? value : Exprs.not(value);
  }

  /** Adds the terms of an AND or an OR to one set, however they are parenthesized. */
  private static void collect(Call chain, boolean positive, Set<Expr> terms, Types types) {
    Kind kind = (chain.kind() == Kind.AND) == positive ? Kind.AND : Kind.OR;
    for (Expr operand : chain.operands()) {
      if (Exprs.is(operand, chain.kind())) {
        collect((Call) operand, positive, terms, types);
      } else {
        Expr term = condition(operand, positive, types);
        terms.addAll(Exprs.is(term, kind) ? term.operands() : List.of(term));
      }
    }
  }

  /** An unknown type may have {@code =} and lack {@code <>}, as PostgreSQL's box does. */
  public static boolean hasOpposite(Call comparison, Types types) {
    return Lists.any(
        comparison.operands(), operand -> types.of(operand).family() != SqlType.Family.UNKNOWN);
  }

  private static boolean isTestOfBoolean(Call call, Types types) {
    return Exprs.isEquality(call)
        && (call.operand(1).equals(Literal.TRUE) || call.operand(1).equals(Literal.FALSE))
        && types.of(call.operand(0)).family() == SqlType.Family.BOOLEAN;
  }

  /** An expression with the same value. */
  public static Expr value(Expr expression, Types types) {
    types.budget.spend(1);
    Expr mapped = Exprs.mapOperands(expression, operand -> value(operand, types));
    if (!(mapped instanceof Call call)
        || call.operands().size() != 2
        || ORDER.compare(call.operand(0), call.operand(1)) <= 0) {
      return mapped;
    }
    String name = call.op().name();
    if (call.kind() == Kind.COMPARE) {
      return Exprs.compare(call.operand(1), Exprs.mirrored(name), call.operand(0));
    }
    boolean commutes =
        call.kind() == Kind.SAME
            || (call.kind() == Kind.ARITHMETIC
                && (name.equals("+") || name.equals("*"))
                && Lists.all(call.operands(), operand -> Types.isNumber(types.of(operand))));
    return commutes ? new Call(call.op(), call.operand(1), call.operand(0)) : call;
  }
}

package dev.unknot.plan;

import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * A subquery in its place.
 *
 * @param lazy whether some rows may skip it, as in a later branch of CASE or term of OR
 * @param truthOnly whether the place treats FALSE and NULL alike
 * @param conjunct whether it is, or NOT it is, a whole conjunct of a condition
 * @param root the whole expression that holds it
 */
public record Use(Subquery subquery, boolean lazy, boolean truthOnly, boolean conjunct, Expr root) {
  /** The subqueries of some values, or of some conjuncts if {@code conditions}. */
  public static List<Use> in(List<Expr> expressions, boolean conditions) {
    List<Use> uses = new ArrayList<>();
    for (Expr root : expressions) {
      collect(root, false, conditions, conditions, root, uses);
    }
    return uses;
  }

  private static void collect(
      Expr part, boolean lazy, boolean truthOnly, boolean conjunct, Expr root, List<Use> uses) {
    if (!part.hasSubquery()) {
      return;
    }
    Kind kind = part instanceof Call call ? call.kind() : Kind.ROW;
    boolean connective = kind == Kind.AND || kind == Kind.OR;
    List<Expr> operands = part.operands();
    for (int i = 0; i < operands.size(); i++) {
      boolean test =
          (kind == Kind.CASE && i % 2 == 0 && i + 1 < operands.size())
              || (kind == Kind.FILTER && i == 1);
      boolean skippable =
          connective
              || kind == Kind.FILTER
              || (i > 0 && !evaluatesAll(part))
              || part instanceof Subquery;
      collect(
          operands.get(i),
          lazy || skippable,
          test || (connective && truthOnly),
          conjunct && kind == Kind.NOT,
          root,
          uses);
    }
    if (part instanceof Subquery subquery) {
      uses.add(new Use(subquery, lazy, truthOnly, conjunct, root));
    }
  }

  private static boolean evaluatesAll(Expr part) {
    return Exprs.is(part, Kind.ARITHMETIC)
        || Exprs.is(part, Kind.COMPARE)
        || Exprs.is(part, Kind.ROW);
  }

  /** Whether every row that reaches the expression evaluates it, even if an operand is NULL. */
  public boolean isCertain(boolean shortCircuitsOnNull) {
    return !lazy && (!shortCircuitsOnNull || !followsNullable(root));
  }

  private boolean followsNullable(Expr part) {
    List<Expr> operands = part.operands();
    for (int i = 0; i < operands.size(); i++) {
      if (Exprs.contains(operands.get(i), inner -> inner == subquery)) {
        return !Lists.all(
                operands.subList(0, i),
                before -> before instanceof Literal literal && literal.isNumber())
            || followsNullable(operands.get(i));
      }
    }
    return false;
  }
}

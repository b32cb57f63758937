package dev.unknot.rule;

import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart the subqueries that only ask whether there is a row. */
public final class Existence {
  private Existence() {}

  public static Subquery of(Rel rows, Context context) {
    return Subquery.exists(new Project(rows, List.of(context.item(Literal.ONE))));
  }

  /** 1 if there are more rows than are skipped, and else NULL. No database makes a join of it. */
  public static Subquery probe(Rel rows, long skipped, Context context) {
    Order.Cut cut = new Order.Cut(Literal.ONE, skipped == 0 ? null : Literal.of(skipped), false);
    Rel one = new Order(rows, List.of(), List.of(), cut);
    return context.keepCorrelated(
        Subquery.scalar(new Project(one, List.of(context.item(Literal.ONE)))));
  }

  /** Whether it is {@code IN (SELECT ...)}. */
  public static boolean isIn(Expr condition) {
    return condition instanceof Subquery subquery
        && subquery.kind() == SubqueryKind.ANY
        && subquery.comparison().equals("=");
  }

  /** What NOT is applied to; null if it is no negation. */
  public static @Nullable Expr negated(Expr condition) {
    return Exprs.is(condition, Kind.NOT) ? condition.operands().get(0) : null;
  }

  /** The rows of which EXISTS or IN is true exactly if there is one; null for other conditions. */
  public static @Nullable Rel witnesses(@Nullable Expr condition, Context context) {
    if (!(condition instanceof Subquery subquery)
        || (subquery.kind() != SubqueryKind.EXISTS && !isIn(condition))) {
      return null;
    }
    Rel plan = subquery.plan();
    List<Expr> equalities = new ArrayList<>();
    for (int i = 0; i < subquery.operands().size(); i++) {
      Expr left = subquery.operands().get(i);
      Column member = plan.output().get(i);
      if (left.hasSubquery()
          || left.free().isEmpty()
          || context.types().hasHiddenDigits(left)
          || context.types().hasHiddenDigits(plan)
          || !context.types().comparesLike(context.types().of(left), member.type())) {
        return null;
      }
      equalities.add(context.comparison(left, "=", member));
    }
    return Filter.of(plan, equalities);
  }
}

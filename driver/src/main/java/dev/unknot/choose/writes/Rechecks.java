package dev.unknot.choose.writes;

import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.rule.Existence;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Query;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's second test of a row that another transaction has changed, under READ COMMITTED. A
 * subquery that stays one is run again for the new row. One that became a join is not: the row is
 * tested against the match that the old row had, and an anti-join passes whatever it now holds.
 */
final class Rechecks {
  private static final Op IS_TRUE = Op.spelled(Op.Kind.IS_TRUTH, "TRUE", "", " IS TRUE");

  private Rechecks() {}

  /** Whether the database may turn this condition of a WHERE clause into a join. */
  static boolean mayJoin(Expr conjunct) {
    return !conjunct.free().isEmpty()
        && ((conjunct instanceof Subquery test
                && (test.kind() == SubqueryKind.EXISTS || test.kind() == SubqueryKind.ANY))
            || (Existence.negated(conjunct) instanceof Subquery negated
                && negated.kind() == SubqueryKind.EXISTS));
  }

  /** The same condition, which now stays a subquery. */
  static Expr unjoined(Expr conjunct) {
    return mayJoin(conjunct) ? new Call(IS_TRUE, conjunct) : conjunct;
  }

  /**
   * Whether each EXISTS at the top of a WHERE clause becomes a join, or not, however we spell it. A
   * CTE, or an outer column in ON or in a derived table, keeps it from that, and its plan has lost
   * those.
   */
  private static boolean joinsHoweverSpelled(@Nullable Node where) {
    if (where instanceof Node.Apply apply
        && (apply.op().kind() == Op.Kind.AND || apply.op().kind() == Op.Kind.NOT)) {
      return Lists.all(apply.operands(), Rechecks::joinsHoweverSpelled);
    }
    return !(where instanceof Node.Nested exists && exists.kind() == SubqueryKind.EXISTS)
        || (exists.query() instanceof Query.Select select
            && !select.distinct()
            && select.grouping() == null
            && select.from() instanceof Query.Named);
  }

  /** The new conditions, such that the same ones become joins as before. */
  static List<Expr> withSameJoins(@Nullable Node where, List<Expr> before, List<Expr> after) {
    if (!joinsHoweverSpelled(where)
        || !after.containsAll(Lists.filter(before, Rechecks::mayJoin))) {
      throw new Declined(
          "under READ COMMITTED, a row that another transaction changes would be tested otherwise");
    }
    return Lists.map(after, conjunct -> before.contains(conjunct) ? conjunct : unjoined(conjunct));
  }

  /**
   * The columns of which the second test asks that they are unchanged, if that is all that it asks
   * of the subqueries. It is so for {@code column IN (uncorrelated)}.
   */
  static List<Column> pinned(List<Expr> conjuncts, Context context) {
    Types types = context.types();
    Set<Column> pinned = new LinkedHashSet<>();
    for (Expr conjunct : conjuncts) {
      if (conjunct instanceof Subquery in && Existence.isIn(in) && !in.isCorrelated()) {
        for (int i = 0; i < in.operands().size(); i++) {
          if (!(in.operands().get(i) instanceof Column column)
              || !types.isIdentity(column.type())
              || !types.comparesLike(column.type(), in.plan().output().get(i).type())) {
            return List.of();
          }
          pinned.add(column);
        }
      } else if (conjunct.hasSubquery() || context.failures().canFail(conjunct)) {
        return List.of();
      }
    }
    return List.copyOf(pinned);
  }
}

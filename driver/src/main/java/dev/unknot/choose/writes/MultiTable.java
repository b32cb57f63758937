package dev.unknot.choose.writes;

import dev.unknot.choose.cost.Estimator;
import dev.unknot.dialect.Writes;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import dev.unknot.sql.WriteText;
import dev.unknot.write.Written;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB 10 scans the target of a plain UPDATE or DELETE, and runs a subquery for each row. In the
 * syntax for several tables it plans the same WHERE clause like a query's. No condition changes, so
 * the form rests on no key and no type.
 *
 * @param originalCost what the write costs as it is, which is more than its query would
 */
public record MultiTable(Written write, double cost, double originalCost) {
  public static final String RECIPE = "multi-table";

  /**
   * The form; null if the database or the write has no use for it.
   *
   * @throws Declined if it is not safe
   */
  static @Nullable MultiTable of(ChangeFrame frame) {
    WriteText text = frame.text;
    Rows rows = frame.original;
    boolean deletes = text.verb() == Writes.Verb.DELETE;
    if (!frame.target.marks().contains(Writes.Mark.JOINS_ONLY_WHEN_TOLD)
        || !Lists.any(rows.conjuncts(), test -> test instanceof Subquery && Rechecks.mayJoin(test))
        || !text.from().isEmpty()
        || (deletes && text.extras().beforeFrom() < 0)) {
      return null;
    } else if (text.extras().limited()) {
      throw new Declined("as a join it could have no ORDER BY or LIMIT");
    } else if (frame.target.concurrency() != Writes.Concurrency.LOCKS_RANGES) {
      throw new Declined(
          "below REPEATABLE READ, a join would keep locks that the original does not");
    } else if (!frame.anyLocks
        && (Exprs.subqueries(Lists.concat(rows.conjuncts(), rows.values())).size() > 1
            || !Lists.any(rows.conjuncts(), ReadLocks::testsOneRow))) {
      throw new Declined(
          "as a join it would lock rows and gaps of the subquery's table that the original does not"
              + ReadLocks.HOW_TO_ALLOW);
    }
    Splice splice =
        deletes
            ? new Splice(text).at(text.extras().beforeFrom()).add(text.name().spelling())
            : new Splice(text).at(text.target().end()).add("JOIN (SELECT 1) unknot_0");
    Rel scanned = rows.withConjuncts(Lists.map(rows.conjuncts(), Rechecks::unjoined)).filtered();
    Estimator estimator =
        new Estimator(frame.context, frame.query().plan(), Double.POSITIVE_INFINITY);
    return new MultiTable(splice.finish(), estimator.of(rows.filtered()), estimator.of(scanned));
  }
}

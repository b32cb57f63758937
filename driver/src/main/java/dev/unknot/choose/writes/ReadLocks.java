package dev.unknot.choose.writes;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a write locks what it reads, its locks follow its plan. These are the changes of plan that
 * lock nothing new. The database is also asked whether it reads the target as before.
 */
final class ReadLocks {
  static final String HOW_TO_ALLOW = " (unknot.writes=any-locks allows that)";

  private static final Set<String> READ_EVERY_ROW = Set.of("COUNT", "SUM", "AVG");

  private ReadLocks() {}

  /**
   * The new conditions, if they only look up by an index what the one subquery read of a whole
   * table. The lookup comes last, so that it is made for no more rows than before. Null if they do
   * more.
   */
  static @Nullable List<Expr> asLookup(List<Expr> before, List<Expr> after) {
    List<Subquery> old = Exprs.subqueries(before);
    List<Subquery> now = Exprs.subqueries(after);
    List<Expr> plain = Lists.filter(before, conjunct -> !conjunct.hasSubquery());
    List<Expr> added = Lists.filter(after, conjunct -> !plain.contains(conjunct));
    if (old.size() != 1
        || now.size() != 1
        || added.size() != 1
        || old.get(0).isCorrelated()
        || !after.containsAll(plain)
        || !readsWholeTable(old.get(0).plan())
        || !looksUp(now.get(0).plan())) {
      return null;
    }
    return Lists.concat(plain, List.of(Exprs.mapSubqueries(added.get(0), ReadLocks::forEachRow)));
  }

  /** The database may answer EXISTS from a set that it builds of the whole table. */
  private static Expr forEachRow(Subquery subquery) {
    if (subquery.kind() != SubqueryKind.EXISTS) {
      return subquery;
    }
    Order.Cut first = Order.Cut.FIRST;
    return Exprs.isNotNull(
        Subquery.scalar(new Order(subquery.plan(), List.of(), List.of(), first)));
  }

  /** A test of a group's key, or MIN and MAX alone, would let the database skip rows. */
  private static boolean readsWholeTable(Rel rel) {
    if (rel instanceof Scan || Rels.hasSubquery(rel)) {
      return rel instanceof Scan;
    } else if (rel instanceof Filter && rel.input() instanceof Aggregate groups) {
      Columns totals = Columns.of(Item.columns(groups.calls()));
      return totals.covers(Columns.readBy(rel.expressions())) && readsWholeTable(groups);
    } else if (rel instanceof Aggregate groups) {
      return Lists.any(Item.values(groups.calls()), ReadLocks::readsEveryRow)
          && readsWholeTable(rel.input());
    }
    return rel instanceof Project && readsWholeTable(rel.input());
  }

  private static boolean readsEveryRow(Expr aggregate) {
    Op function = Exprs.function(aggregate).op();
    return READ_EVERY_ROW.contains(function.name()) && !function.isDistinct();
  }

  private static boolean looksUp(Rel rel) {
    if (rel.inputs().size() != 1 || Rels.hasSubquery(rel)) {
      return false;
    }
    Rows rows = rel instanceof Filter ? Rows.of(rel) : null;
    if (rows == null) {
      return looksUp(rel.input());
    }
    Scan scan = rows.scans().get(0);
    Columns fixed = fixed(scan, rows.conjuncts());
    return rows.scans().size() == 1
        && rows.conjuncts().size() == 1
        && Lists.any(
            scan.table().indexes(),
            index -> scan.columnsOf(index).stream().limit(1).anyMatch(fixed::contains));
  }

  /** Whether it is IN over one row that a key finds, which the database reads before all else. */
  static boolean testsOneRow(Expr conjunct) {
    Rows rows =
        conjunct instanceof Subquery in && Existence.isIn(in) && !in.isCorrelated()
            ? Rows.of(in.plan())
            : null;
    return rows != null
        && rows.scans().size() == 1
        && rows.nested().isEmpty()
        && Lists.any(
            rows.scans().get(0).uniqueKeys(), fixed(rows.scans().get(0), rows.conjuncts())::covers);
  }

  /** The columns of a table that are equated with a value from outside it. */
  private static Columns fixed(Scan scan, List<Expr> conjuncts) {
    List<Column> fixed = new ArrayList<>();
    for (Expr test : Lists.filter(conjuncts, Exprs::isEquality)) {
      for (int side = 0; side < 2; side++) {
        if (test.operands().get(side) instanceof Column column
            && !test.operands().get(1 - side).free().intersects(scan.columns())) {
          fixed.add(column);
        }
      }
    }
    return Columns.of(fixed);
  }
}

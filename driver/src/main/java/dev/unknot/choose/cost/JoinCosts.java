package dev.unknot.choose.cost;

import dev.unknot.catalog.Table;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Estimates scans and joins: the best access to each table, in a greedily chosen order. */
final class JoinCosts {
  /** Beyond this many tables, their order as written is assumed. */
  private static final int MAX_REORDERED = 20;

  private static final int MAX_STARTS = 3;
  private static final double RELUCTANCE = 3;

  private final Costs costs;
  private final Context context;
  private final Statistics statistics;

  JoinCosts(Costs costs) {
    this.costs = costs;
    this.context = costs.context;
    this.statistics = costs.statistics;
  }

  /** Inner joins and filters, in the order that the database chooses. */
  Estimate reordered(Rel rel, Columns fixed) {
    Region region = Region.of(rel);
    List<Expr> conjuncts = new ArrayList<>(region.conjuncts());
    for (Column column : fixed) {
      conjuncts.add(Exprs.equal(region.resolve(column), Literal.NULL));
    }
    List<Expr> late = Lists.filter(conjuncts, conjunct -> !isEarly(conjunct));
    List<Expr> open = Lists.filter(conjuncts, this::isEarly);
    Estimate sofar = greedy(region, open, null);
    // The cheapest table is not always the best one to start with.
    for (Rel first :
        region.leaves().size() > 1 && region.leaves().size() <= MAX_STARTS
            ? region.leaves()
            : List.<Rel>of()) {
      Estimate other = greedy(region, open, first);
      sofar =
          other.cost() < sofar.cost()
              ? new Estimate(sofar.rows(), other.cost(), other.startup())
              : sofar;
    }
    double tested = Math.max(sofar.rows(), rowsTestedEarly(region, open, late));
    Estimate all =
        costs.subqueries().add(sofar, Lists.filter(conjuncts, Expr::hasSubquery), tested, true);
    return new Estimate(all.rows() * statistics.selectivity(late), all.cost(), all.startup());
  }

  /**
   * A table that is read whole has its subqueries run as it is read, before the outer keys that a
   * rule has joined to it drop any row.
   */
  private double rowsTestedEarly(Region region, List<Expr> open, List<Expr> late) {
    if (late.isEmpty() || context.has(Strategy.AUTOMATIC_INDEXES)) {
      return 0;
    }
    Columns read = Columns.readBy(late).within(region.columns());
    boolean restricted =
        Lists.any(region.columns(), context::isMadeByRules)
            || Lists.any(
                Exprs.subqueries(open), keys -> context.isMadeByRules(keys.plan().output().get(0)));
    for (Rel leaf : restricted && !read.isEmpty() ? region.leaves() : List.<Rel>of()) {
      if (leaf instanceof Scan scan && leaf.columns().covers(read)) {
        List<Expr> own = Lists.filter(open, it -> it.free().intersects(leaf.columns()));
        List<Expr> local =
            Lists.filter(own, it -> !it.hasSubquery() && leaf.columns().covers(it.free()));
        boolean whole = access(leaf, own).cost() >= Statistics.rows(scan.table());
        return whole ? access(leaf, local).rows() : 0;
      }
    }
    return 0;
  }

  private Estimate greedy(Region region, List<Expr> conjuncts, @Nullable Rel first) {
    List<Rel> leaves = new ArrayList<>(region.leaves());
    Columns missing = region.columns();
    Estimate sofar = new Estimate(1, 0, 0);
    Columns placed = Columns.NONE;
    while (!leaves.isEmpty()) {
      Rel best = leaves.get(0);
      Estimate cheapest = null;
      boolean starts = first != null && leaves.size() == region.leaves().size();
      for (Rel leaf :
          starts
              ? Collections.singletonList(first)
              : leaves.size() > MAX_REORDERED ? leaves.subList(0, 1) : leaves) {
        context.budget().spend(1 + conjuncts.size() / 4);
        Estimate next = step(sofar, placed, leaf, ready(conjuncts, leaf, missing));
        if (cheapest == null
            || next.cost() + next.rows() * 4 < cheapest.cost() + cheapest.rows() * 4) {
          best = leaf;
          cheapest = next;
        }
      }
      leaves.remove(best);
      placed = placed.plus(best.columns());
      missing = missing.minus(best.columns());
      sofar = Objects.requireNonNull(cheapest);
    }
    return sofar;
  }

  /** Whether a condition is met while its table is read, so that it may be what finds the rows. */
  private boolean isEarly(Expr conjunct) {
    return !conjunct.hasSubquery()
        || isKeyList(conjunct)
        || (Exprs.isEquality(conjunct)
            && conjunct.operands().get(1) instanceof Subquery probe
            && context.staysCorrelated(probe));
  }

  private static boolean isKeyList(Expr conjunct) {
    return conjunct instanceof Subquery subquery
        && subquery.kind() == SubqueryKind.ANY
        && subquery.comparison().equals("=")
        && !subquery.isCorrelated();
  }

  private static List<Expr> ready(List<Expr> conjuncts, Rel leaf, Columns missing) {
    return Lists.filter(
        conjuncts,
        conjunct ->
            conjunct.free().intersects(leaf.columns())
                && leaf.columns().covers(conjunct.free().within(missing)));
  }

  /** A join whose left side is read first. */
  Estimate inOrder(Join join, Columns fixed) {
    Estimate left = costs.of(join.left(), fixed.within(join.left().columns()));
    Estimate joined;
    if (join.isDependent()) {
      Estimate right = costs.of(join.right());
      double each = right.cost() + costs.speeds.call();
      joined =
          new Estimate(
              left.rows() * right.rows(), left.cost() + left.rows() * each, left.startup());
    } else {
      Region right = Region.of(Filter.of(join.right(), join.expressions()));
      joined =
          right.leaves().size() == 1
              ? step(
                  left,
                  join.left().columns(),
                  right.leaves().get(0),
                  Lists.filter(right.conjuncts(), this::isEarly))
              : step(left, join.left().columns(), join.right(), join.expressions());
      joined = costs.subqueries().add(joined, right.conjuncts(), joined.rows(), false);
    }
    return new Estimate(
        join.isInner() ? joined.rows() : Math.max(joined.rows(), left.rows()),
        joined.cost(),
        joined.startup());
  }

  /** Joins one more leaf to the rows so far, by the cheapest method that the database has. */
  private Estimate step(Estimate left, Columns placed, Rel leaf, List<Expr> conjuncts) {
    List<Expr> local = Lists.filter(conjuncts, conjunct -> !conjunct.free().intersects(placed));
    Estimate once = access(leaf, local);
    if (placed.isEmpty()) {
      return once;
    }
    List<Expr> joining = Lists.filter(conjuncts, conjunct -> conjunct.free().intersects(placed));
    double rows = left.rows() * once.rows() * joinSelectivity(joining, leaf, once.rows());
    boolean table = isTable(leaf);
    double stored =
        once.cost() + left.rows() * once.rows() * (0.5 + costs.speeds.operator() * joining.size());
    double best = Double.POSITIVE_INFINITY;
    double startup = once.cost();
    boolean hashes =
        table ? context.has(Strategy.HASH_JOINS) : context.has(Strategy.INDEXES_DERIVED_TABLES);
    if (hashes && !equated(joining, leaf).isEmpty()) {
      double matches =
          left.rows()
              * once.rows()
              * statistics.selectivity(Lists.filter(joining, Exprs::isEquality));
      best =
          once.cost()
              + (once.rows() + left.rows()) * costs.speeds.group()
              + Math.min(matches, Math.max(rows * 10, left.rows()));
    } else if (context.has(Strategy.INDEXES_DERIVED_TABLES)
        || (!table && (joining.isEmpty() || once.rows() <= 1))) {
      best = stored;
    }
    if (table || context.has(Strategy.SPLITS_DERIVED_TABLES)) {
      double looped =
          left.rows() * (access(leaf, conjuncts).cost() + (table ? 0 : costs.speeds.call()));
      // One that can also store the table is slow to compute it for each row instead.
      if (looped * (table || !hashes ? 1 : RELUCTANCE) < best) {
        best = looped;
        startup = 0;
      }
    }
    return new Estimate(rows, left.cost() + Math.min(best, 1e30), left.startup() + startup);
  }

  /** Several equalities are seldom independent: together they find at least about one row. */
  private double joinSelectivity(List<Expr> joining, Rel leaf, double leafRows) {
    List<Expr> equalities = Lists.filter(joining, Exprs::equates);
    double equal = statistics.selectivity(equalities);
    double all =
        leaf instanceof Scan scan && scan.source().view() == null
            ? Statistics.rows(scan.table())
            : Math.max(1, leafRows);
    boolean unique =
        leaf instanceof Aggregate aggregate
            && equated(joining, leaf).size() >= aggregate.keys().size();
    double floor = equalities.size() > 1 ? Math.max(equal, 1 / all) : equal;
    return (unique ? Math.min(floor, 1 / all) : floor)
        * statistics.selectivity(Lists.filter(joining, conjunct -> !equalities.contains(conjunct)));
  }

  private static boolean isTable(Rel leaf) {
    return leaf instanceof Scan scan
        ? scan.source().view() == null
        : leaf instanceof Join && Lists.all(leaf.inputs(), JoinCosts::isTable);
  }

  /** One read of a leaf, with all other columns in the conjuncts taken as given. */
  private Estimate access(Rel leaf, List<Expr> conjuncts) {
    context.budget().spend(1 + conjuncts.size());
    double operators = 0;
    double selectivity = 1;
    for (Expr conjunct : conjuncts) {
      operators += Math.min(conjunct.size(), 50) * costs.speeds.operator() / 2;
      selectivity *= selectivity(conjunct);
    }
    if (leaf instanceof Scan scan && scan.source().view() == null) {
      double rows = Statistics.rows(scan.table());
      double members = Lists.any(conjuncts, JoinCosts::isKeyList) ? costs.speeds.member() : 0;
      double cost = rows * (1 + operators + members);
      cost = Math.min(cost, viaIndexes(scan, conjuncts, operators));
      return new Estimate(
          Math.max(rows * selectivity, Math.min(1, rows * Math.sqrt(selectivity))), cost, 0);
    }
    Rel plan = leaf instanceof Scan scan ? Objects.requireNonNull(scan.source().view()) : leaf;
    Columns fixed = equated(conjuncts, leaf);
    if (plan != leaf) {
      List<Table.Field> fields = ((Scan) leaf).table().fields();
      fixed =
          Columns.of(
              Lists.map(
                  Lists.filter(
                      fixed, column -> fields.indexOf(Scan.field(column)) < plan.output().size()),
                  column -> plan.output().get(fields.indexOf(Scan.field(column)))));
    }
    // A filter on the preserved side of an outer join is applied before that join.
    if (leaf instanceof Join join && join.kind() != Join.Kind.FULL) {
      List<Expr> left =
          Lists.filter(conjuncts, conjunct -> !conjunct.free().intersects(join.right().columns()));
      if (!left.isEmpty()) {
        Estimate filtered = costs.of(costs.leftFiltered(join, left));
        return new Estimate(
            filtered.rows()
                * statistics.selectivity(
                    Lists.filter(conjuncts, conjunct -> !left.contains(conjunct))),
            filtered.cost(),
            filtered.startup());
      }
    }
    Estimate read = costs.of(plan, fixed);
    return new Estimate(
        costs.of(plan).rows() * selectivity, read.cost() + read.rows() * operators, read.startup());
  }

  private double selectivity(Expr conjunct) {
    if (!isKeyList(conjunct)) {
      return statistics.selectivity(conjunct);
    }
    Rel list = ((Subquery) conjunct).plan();
    double distinct =
        Math.max(
            statistics.distinctValues(conjunct.operands().get(0)),
            statistics.distinctValues(list.output().get(0)));
    return distinct > 0 ? Math.min(1, costs.of(list).rows() / distinct) : 0.4;
  }

  /** The best search by one index, or by one for each arm of an OR. */
  private double viaIndexes(Scan scan, List<Expr> conjuncts, double operators) {
    double cost = Double.POSITIVE_INFINITY;
    for (Table.Index index : scan.table().indexes()) {
      cost = Math.min(cost, viaIndex(scan, index, conjuncts, operators));
    }
    for (Expr or : context.has(Strategy.UNITES_INDEXES) ? conjuncts : List.<Expr>of()) {
      if (Exprs.is(or, Kind.OR) && !or.hasSubquery() && or.operands().size() <= MAX_REORDERED) {
        double arms = 0;
        for (Expr arm : or.operands()) {
          arms += viaIndexes(scan, Exprs.conjuncts(List.of(arm)), operators);
        }
        cost = Math.min(cost, arms);
      }
    }
    return cost;
  }

  private double viaIndex(Scan scan, Table.Index index, List<Expr> conjuncts, double operators) {
    double probes = 1;
    double share = 1;
    int used = 0;
    for (Column column : scan.columnsOf(index)) {
      List<Expr> onColumn =
          Lists.filter(conjuncts, conjunct -> isSearchable(conjunct, column, scan));
      List<Expr> points =
          Lists.filter(
              onColumn,
              conjunct ->
                  Exprs.isEquality(conjunct)
                      || Exprs.is(conjunct, Kind.IN_LIST)
                      || isKeyList(conjunct));
      if (points.isEmpty()) {
        share *= statistics.selectivity(onColumn);
        break;
      }
      Expr point = points.get(0);
      probes *=
          isKeyList(point)
              ? costs.of(((Subquery) point).plan()).rows()
              : point.operands().size() - 1;
      share *= selectivity(point);
      used++;
    }
    double rows =
        index.unique() && used == index.fields().size()
            ? probes
            : Statistics.rows(scan.table()) * share;
    return share == 1
        ? Double.POSITIVE_INFINITY
        : probes * costs.speeds.probe() + rows * (costs.speeds.fetch() + operators);
  }

  private static boolean isSearchable(Expr conjunct, Column column, Rel leaf) {
    if (isKeyList(conjunct)) {
      return conjunct.operands().contains(column);
    }
    boolean symmetric =
        conjunct instanceof Call call
            && call.kind() == Kind.COMPARE
            && !call.op().name().equals("<>");
    List<Expr> operands = conjunct.operands();
    return (symmetric || Exprs.is(conjunct, Kind.BETWEEN) || Exprs.is(conjunct, Kind.IN_LIST))
        && (operands.get(0).equals(column) || (symmetric && operands.get(1).equals(column)))
        && conjunct.free().within(leaf.columns()).size() == 1
        && Lists.filter(operands, operand -> operand.free().contains(column)).size() == 1;
  }

  /** The columns of the leaf in expressions that must equal something from outside it. */
  private static Columns equated(List<Expr> conjuncts, Rel leaf) {
    List<Column> columns = new ArrayList<>();
    for (Expr conjunct : conjuncts) {
      for (int side = 0; side < 2 && Exprs.equates(conjunct); side++) {
        if (conjunct.operands().get(side) instanceof Column column
            && leaf.columns().contains(column)
            && !conjunct.operands().get(1 - side).free().intersects(leaf.columns())) {
          columns.add(column);
        }
      }
    }
    return Columns.of(columns);
  }
}

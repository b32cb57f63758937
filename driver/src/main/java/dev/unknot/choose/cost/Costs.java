package dev.unknot.choose.cost;

import dev.unknot.dialect.Execution;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Estimates the work that the database will do for a plan, as it is known to execute them. */
final class Costs {
  /** A row that an index delivers in the order of its group is only compared with the last. */
  private static final double STREAMED_GROUP = 0.3;

  /** Feeding one row to one aggregate. */
  private static final double ACCUMULATE = 0.25;

  /** A step of a recursion, in searches of an index. */
  private static final double JUMP = 4;

  final Context context;
  final Execution.Speeds speeds;
  final Statistics statistics;
  private final SubqueryCosts subqueries;
  private final Map<Cte, Rel> bodies;
  private final Map<Rel, Map<List<Column>, Estimate>> known = new IdentityHashMap<>();
  private final Map<Join, Map<List<Expr>, Join>> filteredJoins = new IdentityHashMap<>();

  Costs(Context context, Plan plan) {
    this.context = context;
    this.speeds = context.dialect().execution().speeds();
    this.statistics = new Statistics(plan);
    this.bodies = plan.bodies();
    this.subqueries = new SubqueryCosts(this);
  }

  SubqueryCosts subqueries() {
    return subqueries;
  }

  /** The cost of a statement, of which the caller fetches at most so many rows. */
  double total(Plan plan, double wanted) {
    if (!context.has(Strategy.SHARES_CTES) && !plan.bodies().equals(bodies)) {
      // Each reader runs the body as it is now, so no estimate of a reader can be reused.
      return new Costs(context, plan).total(plan, wanted);
    }
    double cost = of(plan.root()).costOfFirst(wanted);
    if (context.has(Strategy.SHARES_CTES) || context.has(Strategy.INDEXES_DERIVED_TABLES)) {
      for (Rel body : plan.bodies().values()) {
        cost += of(body).cost();
      }
    }
    return cost;
  }

  Estimate of(Rel rel) {
    return of(rel, Columns.NONE);
  }

  /** The estimate if each of some output columns must equal a given value. */
  Estimate of(Rel rel, Columns fixed) {
    Map<List<Column>, Estimate> estimates = known.computeIfAbsent(rel, unseen -> new HashMap<>(2));
    List<Column> key = List.copyOf(fixed);
    Estimate estimate = estimates.get(key);
    if (estimate == null) {
      context.budget().spend(1 + rel.expressions().size());
      estimate = compute(rel, fixed);
      estimates.put(key, estimate);
    }
    return estimate;
  }

  /** The same node for the same arguments, so that a chain of joins is not estimated repeatedly. */
  Join leftFiltered(Join join, List<Expr> conditions) {
    return filteredJoins
        .computeIfAbsent(join, unseen -> new HashMap<>(2))
        .computeIfAbsent(
            conditions,
            unseen ->
                join.with(Filter.of(join.left(), conditions), join.right(), join.expressions()));
  }

  private Estimate compute(Rel rel, Columns fixed) {
    if (rel instanceof Aggregate aggregate) {
      return aggregate(aggregate, fixed);
    } else if (rel instanceof Window window) {
      return window(window, fixed);
    } else if (rel instanceof Order order) {
      return order(order, fixed);
    } else if (rel instanceof SetOp setOp) {
      return setOperation(setOp, fixed);
    } else if (rel instanceof CteScan scan) {
      return cte(scan, fixed);
    } else if (rel instanceof Expand expand) {
      Estimate input = of(rel.input(), fixed.within(rel.input().columns()));
      double rows = input.rows() * expand.rowsEach();
      return new Estimate(
          rows * share(fixed.minus(rel.input().columns())),
          input.cost() + rows * speeds.group(),
          input.startup());
    } else if (rel instanceof Fence) {
      return of(rel.input(), fixed);
    } else if (rel instanceof Project project
        && (Rels.hasSubquery(rel) || Region.of(rel).leaves().equals(List.of(rel)))) {
      return project(project, fixed);
    } else if (rel instanceof Join join && (join.kind() != Join.Kind.INNER || join.isDependent())) {
      return new JoinCosts(this).inOrder(join, fixed);
    }
    return new JoinCosts(this).reordered(rel, fixed);
  }

  private static Columns sources(List<Item> items, Columns fixed) {
    return Columns.readBy(
        Item.values(
            Lists.filter(
                items, item -> fixed.contains(item.column()) && item.value() instanceof Column)));
  }

  private Estimate project(Project project, Columns fixed) {
    Estimate input =
        of(project.input(), sources(project.items(), fixed).within(project.input().columns()));
    return subqueries.add(
        input, project.expressions(), projectedRows(project.input(), input.rows()), false);
  }

  /** The rows for which a select list above this plan is computed. */
  double projectedRows(Rel input, double rows) {
    return input instanceof Order order
            && context.has(Strategy.PROJECTS_BEFORE_SORTING)
            && !streams(order)
        ? of(order.input()).rows()
        : rows;
  }

  private Estimate aggregate(Aggregate aggregate, Columns fixed) {
    if (aggregate.isUngrouped()
        && Lists.all(aggregate.expressions(), call -> isAnsweredAtOnce(call, aggregate.input()))) {
      return Estimate.blocking(1, speeds.probe() * aggregate.expressions().size());
    }
    Estimate input =
        of(aggregate.input(), sources(aggregate.keys(), fixed).within(aggregate.input().columns()));
    double perRow =
        aggregate.isUngrouped() ? 0 : isStoredByGroup(aggregate) ? STREAMED_GROUP : speeds.group();
    double distinct =
        context.has(Strategy.SORTS_FOR_DISTINCT_AGGREGATES) ? speeds.window() : speeds.group();
    for (Item key : aggregate.keys()) {
      perRow += speeds.operator() * (key.value().size() - 1) / 3;
    }
    for (Expr call : Item.values(aggregate.calls())) {
      double share =
          Exprs.is(call, Op.Kind.FILTER) ? statistics.selectivity(call.operands().get(1)) : 1;
      Call function = Exprs.function(call);
      // Beyond reading a column, the arguments are computed only for the rows that pass.
      double skipped = (1 - share) * Math.max(0, function.size() - 2);
      perRow +=
          speeds.operator() * (call.size() - 1 - skipped) / 2
              + share * (function.op().isDistinct() ? distinct : ACCUMULATE);
    }
    List<Item> open = Lists.filter(aggregate.keys(), key -> !fixed.contains(key.column()));
    double groups =
        aggregate.isUngrouped() ? 1 : statistics.groups(Item.values(open), input.rows());
    double cost = subqueries.add(input, aggregate.expressions(), input.rows(), false).cost();
    return Estimate.blocking(groups, cost + input.rows() * perRow + groups * speeds.group());
  }

  /** Whether it groups a whole table by the start of a key, in whose order the rows are stored. */
  private boolean isStoredByGroup(Aggregate aggregate) {
    if (!context.has(Strategy.CLUSTERED_TABLES) || aggregate.keys().size() != 1) {
      return false;
    }
    Region region = Region.of(aggregate.input());
    Expr key = region.resolve(aggregate.keys().get(0).value());
    return region.leaves().size() == 1
        && region.leaves().get(0) instanceof Scan scan
        && Lists.any(
            scan.table().indexes(),
            index -> index.unique() && scan.columnsOf(index).indexOf(key) == 0);
  }

  private boolean isAnsweredAtOnce(Expr call, Rel input) {
    if (!Exprs.is(call, Op.Kind.FUNCTION) || !(input instanceof Scan scan)) {
      return false;
    }
    return call.operands().isEmpty()
        ? context.has(Strategy.KNOWS_ROW_COUNTS) && scan.source().view() == null
        : ((Call) call).op().isExtreme() && leadsIndex(call.operands().get(0), scan);
  }

  private static boolean leadsIndex(Expr value, Scan scan) {
    return Lists.any(scan.table().indexes(), index -> scan.columnsOf(index).indexOf(value) == 0);
  }

  private Estimate window(Window window, Columns fixed) {
    Columns pushed =
        context.has(Strategy.MERGES_DERIVED_TABLES)
            ? fixed.within(Columns.readBy(window.sharedPartition()))
            : Columns.NONE;
    Estimate input = of(window.input(), pushed);
    double cost = subqueries.add(input, window.expressions(), input.rows(), false).cost();
    double passes = 1 + 0.2 * (window.expressions().size() - 1);
    return Estimate.blocking(
        input.rows() * share(fixed.minus(pushed)), cost + input.rows() * speeds.window() * passes);
  }

  private double share(Columns fixed) {
    double share = 1;
    for (Column column : fixed) {
      share *= statistics.equality(column);
    }
    return share;
  }

  private Estimate order(Order order, Columns fixed) {
    Estimate plain = of(order.input(), order.dropsRows() ? Columns.NONE : fixed);
    Estimate input = subqueries.add(plain, order.expressions(), plain.rows(), false);
    double rows =
        Math.min(input.rows(), rowsWanted(order)) * (order.dropsRows() ? share(fixed) : 1);
    return streams(order)
        ? new Estimate(rows, input.costOfFirst(rowsWanted(order)), input.startup())
        : Estimate.blocking(rows, input.cost() + input.rows() * speeds.group());
  }

  /** The rows that a cut reads of its sorted input; a marker is taken as the size of a page. */
  static double rowsWanted(Order order) {
    Expr limit = order.cut().limit();
    Long count = Literal.integer(limit);
    Long skipped = Literal.integer(order.cut().offset());
    return limit == null
        ? Double.POSITIVE_INFINITY
        : (count == null || count < 0 ? 50 : count) + (skipped == null ? 0 : skipped);
  }

  /** Whether the first rows come without reading the rest, because an index has that order. */
  boolean streams(Order order) {
    if (order.keys().isEmpty()) {
      return true;
    }
    Rel rel = order.input();
    Expr key = order.keys().get(0);
    while (rel instanceof Filter || rel instanceof Join || rel instanceof Project) {
      key =
          rel instanceof Project project
              ? Exprs.substitute(key, Item.definitions(project.items()))
              : key;
      rel =
          rel instanceof Join join && join.isInner() && join.right().columns().contains(key)
              ? join.right()
              : rel.input();
    }
    return rel instanceof Scan scan && leadsIndex(key, scan);
  }

  private Estimate setOperation(SetOp setOp, Columns fixed) {
    double rows = 0;
    double cost = 0;
    for (Rel branch : setOp.inputs()) {
      Estimate estimate = of(branch, sources(Item.zip(setOp.output(), branch.output()), fixed));
      rows += estimate.rows();
      cost += estimate.cost();
    }
    return Estimate.blocking(
        setOp.isUnion() ? rows : of(setOp.input()).rows() / 2,
        cost + rows * (setOp.isUnionAll() ? 1 : speeds.group()));
  }

  private Estimate cte(CteScan scan, Columns fixed) {
    Cte cte = scan.cte();
    // Only a recursion through an index gives the values of a stored column.
    double values = cte.isRecursive() ? statistics.distinctValues(scan.output().get(0)) : -1;
    if (values > 0) {
      return new Estimate(values * share(fixed), values * JUMP * speeds.probe(), 0);
    }
    Rel definition =
        cte.isRecursive() ? cte.definition() : bodies.getOrDefault(cte, cte.definition());
    double rows = of(definition).rows() * (scan.cte().isRecursive() ? 100 : 1);
    if (context.has(Strategy.SHARES_CTES) || scan.cte().isRecursive()) {
      return new Estimate(rows * share(fixed), rows, 0);
    }
    Estimate each =
        of(
            definition,
            context.has(Strategy.INDEXES_DERIVED_TABLES) ? Columns.NONE : scan.inside(fixed));
    // A stored copy is made once for each reader, however often a subquery comes back to it.
    boolean stored = context.has(Strategy.INDEXES_DERIVED_TABLES) && !fixed.isEmpty();
    return stored
        ? new Estimate(rows * share(fixed), speeds.probe() + rows * share(fixed), 0)
        : each;
  }
}

package dev.unknot.plan;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Proves that a plan has at most one row for given values of some columns. */
public final class Keys {
  private final Types types;
  private final Nulls nulls;
  private final Map<Cte, Boolean> repeatable = new HashMap<>();

  Keys(Types types, Nulls nulls) {
    this.types = types;
    this.nulls = nulls;
  }

  /** Whether there is at most one row for each row of the enclosing queries. */
  public boolean atMostOneRow(Rel rel) {
    return atMostOneRow(rel, Columns.NONE);
  }

  /** Whether no two rows are alike on these columns, with NULL like NULL. */
  public boolean isUnique(Rel rel, Columns columns) {
    return atMostOneRow(rel, columns);
  }

  /** Whether each row of the left side is joined to at most one of the right. */
  public boolean matchesAtMostOne(Join join) {
    return atMostOneRow(Filter.of(join.right(), join.expressions()));
  }

  /** Whether the first rows in this order are the same whatever the plan. */
  public boolean isTotal(Order order) {
    return order.cut().withTies() || sortsTotally(order.input(), order.keys());
  }

  public boolean sortsTotally(Rel rel, List<Expr> keys) {
    return isUnique(rel, Columns.readBy(Lists.filter(keys, key -> key instanceof Column)));
  }

  private boolean atMostOneRow(Rel rel, Columns fixed) {
    Region region = Region.of(rel);
    List<Rel> open = new ArrayList<>(region.leaves());
    follow(region, fixed, open);
    return open.isEmpty();
  }

  /** The columns of a plan's leaves that have one value for given values of its own. */
  private Columns determined(Rel rel, Columns fixed) {
    Region region = Region.of(rel);
    List<Rel> open = new ArrayList<>(region.leaves());
    Columns known = follow(region, fixed, open);
    for (Rel leaf : open) {
      if (leaf instanceof Join join && join.kind() == Join.Kind.LEFT) {
        Columns left = determined(join.left(), known.within(join.left().columns()));
        Columns read = Columns.readBy(join.expressions()).plus(join.right().free());
        boolean follows =
            left.covers(read.within(join.left().columns()))
                && Lists.all(
                    read.within(join.left().columns()), column -> types.isIdentity(column.type()))
                && matchesAtMostOne(join);
        known = known.plus(left).plus(follows ? join.right().columns() : Columns.NONE);
      }
    }
    return known;
  }

  /** Takes the leaves of which one row is left out of the open ones; returns the known columns. */
  private Columns follow(Region region, Columns fixed, List<Rel> open) {
    List<Expr> fixedValues = region.resolve(List.copyOf(fixed));
    Columns known = Columns.readBy(Lists.filter(fixedValues, value -> value instanceof Column));
    Columns own = region.columns();
    Columns present = Nulls.rejected(region.conjuncts());
    for (int before = -1;
        !open.isEmpty() && known.size() + region.leaves().size() - open.size() > before; ) {
      before = known.size() + region.leaves().size() - open.size();
      types.budget.spend(region.conjuncts().size() + open.size());
      known = known.plus(equated(region.conjuncts(), own.minus(known)));
      for (Rel leaf : List.copyOf(open)) {
        if (leafHasAtMostOneRow(leaf, known.within(leaf.columns()), present, region.conjuncts())) {
          open.remove(leaf);
          known = known.plus(leaf.columns());
        }
      }
    }
    return known;
  }

  /** The unknown columns that a conjunct equates with a value that reads none of them. */
  private Columns equated(List<Expr> conjuncts, Columns unknown) {
    List<Column> found = new ArrayList<>();
    for (Expr conjunct : conjuncts) {
      for (int side = 0; side < 2 && Exprs.equates(conjunct); side++) {
        Expr other = conjunct.operands().get(1 - side);
        if (conjunct.operands().get(side) instanceof Column column
            && unknown.contains(column)
            && !other.free().intersects(unknown)
            && types.comparesLike(column, other)) {
          found.add(column);
        }
      }
    }
    return Columns.of(found);
  }

  private boolean leafHasAtMostOneRow(
      Rel leaf, Columns fixed, Columns present, List<Expr> conjuncts) {
    if (leaf instanceof Scan scan) {
      Columns usable = fixed.within(present.plus(nulls.neverNull(scan)));
      return Lists.any(scan.uniqueKeys(), usable::covers);
    } else if (leaf instanceof CteScan scan) {
      return !scan.cte().isRecursive() && atMostOneRow(scan.cte().definition(), scan.inside(fixed));
    } else if (leaf instanceof Aggregate aggregate) {
      return !aggregate.hasGroupingSets() && groupIsFixed(aggregate, fixed);
    } else if (leaf instanceof Order order) {
      Long limit = Literal.integer(order.cut().limit());
      return (limit != null && limit >= 0 && limit <= 1 && !order.cut().withTies())
          || atMostOneRow(order.input(), fixed);
    } else if (leaf instanceof Window window) {
      return Lists.any(window.calls(), call -> numbersRows(call, fixed))
          || atMostOneRow(window.input(), fixed.within(window.input().columns()));
    } else if (leaf instanceof Join join) {
      Rel left =
          Filter.of(
              join.left(),
              Lists.filter(conjuncts, conjunct -> join.left().columns().covers(conjunct.free())));
      return join.kind() != Join.Kind.FULL
          && atMostOneRow(left, fixed.within(join.left().columns()))
          && atMostOneRow(
              Filter.of(join.right(), join.expressions()), fixed.within(join.right().columns()));
    } else if (leaf instanceof SetOp setOp) {
      return !setOp.operator().endsWith("ALL") && fixed.covers(setOp.columns());
    } else if (leaf instanceof Project project) {
      List<Expr> sources =
          Item.values(
              Lists.filter(
                  project.items(),
                  item -> fixed.contains(item.column()) && item.value() instanceof Column));
      return atMostOneRow(project.input(), Columns.readBy(sources));
    }
    return leaf instanceof Fence && atMostOneRow(leaf.input(), fixed);
  }

  private boolean groupIsFixed(Aggregate aggregate, Columns fixed) {
    List<Item> open = Lists.filter(aggregate.keys(), key -> !fixed.contains(key.column()));
    if (open.isEmpty() || atMostOneRow(aggregate.input())) {
      return true;
    }
    Region region = Region.of(aggregate.input());
    List<Expr> given =
        Item.values(Lists.filter(aggregate.keys(), key -> fixed.contains(key.column())));
    Columns known =
        determined(
            aggregate.input(), Columns.readBy(Lists.filter(given, Column.class::isInstance)));
    return Lists.all(open, key -> known.contains(region.resolve(key.value())));
  }

  private static boolean numbersRows(Item call, Columns fixed) {
    return Exprs.function(call.value()).op().name().equals("ROW_NUMBER")
        && fixed.contains(call.column())
        && Lists.all(Window.partition(call.value()), fixed::contains);
  }

  /** Whether two evaluations give the same rows: no cut, frame or sum depends on the plan. */
  public boolean isRepeatable(Rel rel) {
    boolean tiesLookAlike =
        rel instanceof Project
            && rel.input() instanceof Order order
            && order.distinctOn().isEmpty()
            && showsOnly(rel, order.keys());
    Rel rest = tiesLookAlike ? rel.input() : rel;
    return (tiesLookAlike || !dependsOnPlan(rel)) && Lists.all(rest.children(), this::isRepeatable);
  }

  private boolean showsOnly(Rel project, List<Expr> keys) {
    return Lists.all(
        project.expressions(),
        value ->
            !value.hasSubquery()
                && (value.free().isEmpty()
                    || (keys.contains(value) && types.isIdentity(types.of(value)))));
  }

  private boolean dependsOnPlan(Rel rel) {
    types.budget.spend(1);
    if (rel instanceof Order order) {
      return order.dropsRows() && !isTotal(order);
    } else if (rel instanceof CteScan scan) {
      Boolean known = repeatable.get(scan.cte());
      if (known == null) {
        known = isRepeatable(scan.cte().definition());
        repeatable.put(scan.cte(), known);
      }
      return !known;
    } else if (!(rel instanceof Window) && !(rel instanceof Aggregate)) {
      return false;
    }
    List<Expr> calls =
        rel instanceof Aggregate aggregate ? Item.values(aggregate.calls()) : rel.expressions();
    return Lists.any(calls, call -> callDependsOnPlan(call, rel.input()));
  }

  private boolean callDependsOnPlan(Expr call, Rel input) {
    Call function = Exprs.function(call);
    if (Exprs.is(call, Kind.OVER)
        && (!function.op().promises(Promise.ORDER_FREE)
            || ((Call) call).op().frame().splitsTies())) {
      return !sortsTotally(input, call.operands().subList(1, call.operands().size()));
    }
    if (!function.op().promises(Promise.ORDER_FREE)) {
      // The order of its members is open, unless it sorts them and no two can tie.
      List<Expr> operands = function.operands();
      return !function.op().isOrdered()
          || !sortsTotally(
              input,
              operands.subList(
                  operands.size() - function.op().directions().size(), operands.size()));
    }
    return !function.op().name().equals("COUNT")
        && !function.op().isExtreme()
        && !function.operands().isEmpty()
        && !Types.isExactNumber(types.of(function.operand(0)));
  }
}

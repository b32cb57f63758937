package dev.unknot.plan.bind;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What MySQL and MariaDB know of a FROM and its WHERE before they choose a plan. */
final class MergedFrom {
  private static final int SMALL_TABLE = 100;

  private final Context context;
  private final Rel from;
  private final Region region;

  /** The tables of FROM, after the database has merged the derived ones that it can. */
  private final List<Rel> tables = new ArrayList<>();

  private final List<Rel> outerJoined = new ArrayList<>();
  private final List<Expr> conditions = new ArrayList<>();
  private final Map<Column, Expr> merged = new HashMap<>();

  MergedFrom(Rel from, Context context) {
    this.context = context;
    this.from = from;
    this.region = Region.of(from);
    collect(from, false);
  }

  private void collect(Rel rel, boolean nullable) {
    if (rel instanceof Join join) {
      conditions.addAll(Exprs.conjuncts(rel.expressions()));
      collect(join.left(), nullable);
      collect(join.right(), nullable || !join.isInner());
    } else if (rel instanceof Filter) {
      conditions.addAll(Exprs.conjuncts(rel.expressions()));
      collect(rel.input(), nullable);
    } else if (isMerged(rel)) {
      merged.putAll(Item.definitions(Item.zip(rel.defined(), rel.expressions())));
      collect(rel.input(), nullable);
    } else if (!(rel instanceof OneRow)) {
      tables.add(rel);
      if (nullable) {
        outerJoined.add(rel);
      }
    }
  }

  private static boolean isMerged(Rel rel) {
    if (rel instanceof Fence) {
      return isMerged(rel.input());
    } else if (!(rel instanceof Project) || Rels.hasSubquery(rel)) {
      return false;
    }
    Rel below = rel.input() instanceof Filter ? rel.input().input() : rel.input();
    return !(below instanceof Aggregate
        || below instanceof Window
        || below instanceof Order
        || below instanceof OneRow);
  }

  List<Rel> tables() {
    return tables;
  }

  /** Whether the value is a column of a derived table that has been merged. */
  boolean isMergedColumn(Expr value) {
    return merged.containsKey(value);
  }

  /** Whether the database may see while it plans that no row passes, and then make no table. */
  boolean mayBeKnownEmpty() {
    Columns present = context.nulls().neverNull(Region.build(region.leaves(), List.of()));
    return Lists.any(
        region.conjuncts(),
        condition ->
            Exprs.mayBeKnownFalse(condition)
                || (Exprs.is(condition, Op.Kind.IS_NULL)
                    && present.containsAll(condition.operands())));
  }

  /** Whether all other tables are outer joined to it by their keys, which keeps its order. */
  boolean isFirstInEveryPlan(Rel table) {
    if (hasSemiJoin() || table instanceof CteScan || outerJoined.size() != tables.size() - 1) {
      return false;
    }
    boolean keepsOuterJoins = table.columns().covers(read(region.conjuncts()));
    return tables.size() == 1
        || (keepsOuterJoins
            && !Rels.contains(
                from,
                rel ->
                    rel instanceof Join join
                        && outerJoined.contains(join.right())
                        && !(join.right() instanceof Scan && context.keys().matchesAtMostOne(join)))
            && Lists.all(outerJoined, this::isLookedUp));
  }

  /** A small table may be hashed instead. */
  private boolean isLookedUp(Rel table) {
    return table instanceof Scan && (!context.has(Strategy.HASH_JOINS) || readsLargeTable(table));
  }

  /** Whether the database drops DISTINCT, as the values hold a key of the only table. */
  boolean isDistinctAlready(List<Expr> listed) {
    // MySQL does not see a key through a view or a derived table.
    List<Expr> values = Lists.filter(listed, value -> !merged.containsKey(value));
    return tables.size() == 1
        && !hasSemiJoin()
        && tables.get(0) instanceof Scan scan
        && Lists.any(
            scan.uniqueKeys(), columns(values).within(context.nulls().neverNull(scan))::covers);
  }

  boolean mayBeDistinctAlready(List<Expr> values) {
    // MariaDB drops an outer joined table that nothing reads.
    Columns read = read(values);
    List<Rel> needed =
        Lists.filter(
            varyingTables(),
            table -> !outerJoined.contains(table) || table.columns().intersects(read));
    return needed.size() <= 1 && hasUniqueKey(values);
  }

  boolean hasUniqueKey(List<Expr> values) {
    return Lists.any(
        tables,
        table ->
            table instanceof Scan scan && Lists.any(scan.uniqueKeys(), columns(values)::covers));
  }

  boolean hasSemiJoin() {
    return Lists.any(
        conditions,
        condition ->
            !Exprs.is(condition, Op.Kind.OR)
                && Lists.any(
                    Exprs.subqueries(List.of(condition)),
                    nested -> nested.kind() != SubqueryKind.SCALAR));
  }

  /** Those that the database cannot read once and for all while it plans. */
  List<Rel> varyingTables() {
    List<Rel> varying = new ArrayList<>(tables);
    List<Expr> all = Lists.map(conditions, this::resolve);
    for (int before = -1; varying.size() != before; ) {
      before = varying.size();
      Columns unknown =
          Columns.of(varying.stream().flatMap(table -> table.output().stream()).toList());
      varying.removeIf(
          table -> {
            Columns others = unknown.minus(table.columns());
            return mayLookConstant(table)
                || context
                    .keys()
                    .atMostOneRow(
                        Filter.of(table, Lists.filter(all, it -> !it.free().intersects(others))));
          });
    }
    return varying;
  }

  /**
   * A derived table is read while planning if its estimate is one row, as any small one's may be.
   */
  private static boolean mayLookConstant(Rel table) {
    return !(table instanceof Scan) && !readsLargeTable(table);
  }

  private static boolean readsLargeTable(Rel tree) {
    return Rels.contains(
        tree,
        rel ->
            rel instanceof CteScan cte
                ? readsLargeTable(cte.cte().definition())
                : rel instanceof Scan scan && scan.table().rows() > SMALL_TABLE);
  }

  boolean isOfVaryingTable(Expr key) {
    Columns read = resolve(key).free();
    return Lists.any(varyingTables(), table -> table.columns().intersects(read));
  }

  boolean isIndexed(Expr key) {
    Expr value = resolve(key);
    return Lists.any(
        tables,
        table ->
            table instanceof Scan scan
                ? Lists.any(scan.table().indexes(), index -> scan.columnsOf(index).contains(value))
                : table instanceof CteScan && table.columns().contains(value));
  }

  /** Whether a condition may let a constant, or another table's column, stand for the key. */
  boolean isEquated(Expr key) {
    Expr value = resolve(key);
    return Lists.any(
        conditions,
        condition ->
            (Exprs.equates(condition)
                    || Exprs.is(condition, Op.Kind.IS_NULL)
                    || condition instanceof Subquery)
                && Lists.any(condition.operands(), operand -> resolve(operand).equals(value)));
  }

  Columns read(List<Expr> values) {
    return Columns.readBy(Lists.map(values, this::resolve));
  }

  private Columns columns(List<Expr> values) {
    return Columns.readBy(Lists.filter(Lists.map(values, this::resolve), Column.class::isInstance));
  }

  Expr resolve(Expr value) {
    Expr resolved = Exprs.substitute(value, merged);
    return resolved.equals(value) ? resolved : resolve(resolved);
  }
}

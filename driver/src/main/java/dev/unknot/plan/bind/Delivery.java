package dev.unknot.plan.bind;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Semantics.Meaning;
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
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Foretells the {@link Storage} of an outermost select list, as far as no estimate decides it. */
final class Delivery {
  private static final int SMALL_TABLE = 100;

  private final Context context;
  private final Rel from;
  private final Region region;

  /** The tables of FROM, after the database has merged the derived ones that it can. */
  private final List<Rel> tables = new ArrayList<>();

  private final List<Rel> outerJoined = new ArrayList<>();
  private final List<Expr> conditions = new ArrayList<>();
  private final Map<Column, Expr> merged = new HashMap<>();

  /** The clauses of the block, with their aggregates and windows still in place. */
  record Clauses(
      List<Expr> values, boolean distinct, @Nullable Aggregate groups, List<Expr> sortKeys) {
    List<Expr> groupKeys() {
      return groups == null ? List.of() : Item.values(groups.keys());
    }

    boolean isWindowed() {
      return Lists.any(
          Lists.concat(values, sortKeys),
          value -> Exprs.contains(value, part -> Exprs.is(part, Op.Kind.OVER)));
    }
  }

  Delivery(Rel from, Context context) {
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

  /** For each value of the list. */
  List<Storage> storage(Clauses clauses) {
    Storage planned = ofPlainValues(clauses);
    Storage plain = planned == Storage.STORED && mayBeKnownEmpty() ? Storage.EITHER : planned;
    return Lists.map(
        clauses.values,
        value -> {
          if (Exprs.contains(value, part -> Exprs.is(part, Op.Kind.OVER))) {
            return plain;
          } else if (Grouper.isAggregate(value)) {
            return plain == Storage.DIRECT || value.operands().isEmpty()
                ? Storage.DIRECT
                : ofAggregate(
                    value.operands().get(0), mayStoreRows(clauses) ? Storage.EITHER : plain);
          } else if (Grouper.hasAggregate(value)) {
            // What is computed from aggregates comes after the table that holds the groups, and
            // DISTINCT may be applied to that table or to another.
            return clauses.distinct && !clauses.groupKeys().isEmpty()
                ? Storage.EITHER
                : Storage.DIRECT;
          }
          // What reads only rows that are known while planning may be taken for a constant.
          return value.free().isEmpty()
              ? Storage.DIRECT
              : plain == Storage.STORED && !isOfVaryingTable(value) ? Storage.EITHER : plain;
        });
  }

  /** Whether the database may see while it plans that no row passes, and then make no table. */
  private boolean mayBeKnownEmpty() {
    Columns present = context.nulls().neverNull(Region.build(region.leaves(), List.of()));
    return Lists.any(
        region.conjuncts(),
        condition ->
            condition.free().isEmpty()
                ? !Exprs.contains(condition, Marker.class::isInstance)
                    && !condition.equals(Literal.TRUE)
                    && !(Exprs.isEquality(condition)
                        && Set.copyOf(condition.operands()).size() == 1)
                : condition.operands().contains(Literal.NULL)
                    || (Exprs.is(condition, Op.Kind.IS_NULL)
                        && present.containsAll(condition.operands())));
  }

  /** Whether joined rows may be stored to be sorted, and so an aggregate's operand before it is. */
  private boolean mayStoreRows(Clauses clauses) {
    return !groupsInTable(clauses) && (tables.size() > 1 || hasSemiJoin());
  }

  /** MIN and MAX are stored with the type of a table's column, but not of a merged table's. */
  private Storage ofAggregate(Expr operand, Storage plain) {
    if (!(resolve(operand) instanceof Column column)) {
      return plain;
    }
    Rel table = Lists.filter(tables, each -> each.columns().contains(column)).get(0);
    if (table instanceof Scan scan) {
      return scan.source().view() != null
          ? Storage.EITHER
          : merged.containsKey(operand) ? plain : Storage.DIRECT;
    }
    // The plan does not show how many derived tables were written around one that is stored.
    return table instanceof Project
            && !merged.containsKey(operand)
            && table.input() instanceof Aggregate groups
            && !groups.calls().isEmpty()
        ? Storage.DIRECT
        : Storage.EITHER;
  }

  /** Whether the plan decides if a quotient is rounded before anything is computed from it. */
  boolean mayRoundEarly(Clauses clauses) {
    if (clauses.groupKeys().isEmpty() || (groupsInTable(clauses) && !clauses.isWindowed())) {
      return false;
    }
    boolean storesGroups = clauses.isWindowed() || sortsGroupsAgain(clauses);
    return Lists.any(
        clauses.values,
        value ->
            Exprs.contains(
                value,
                part ->
                    Grouper.isAggregate(part)
                        && ((storesGroups && part != value && isExactAverage(part))
                            || (!context.has(Meaning.ROUNDS_QUOTIENTS) && addsQuotients(part)))));
  }

  private boolean isExactAverage(Expr call) {
    return Exprs.function(call).op().name().equals("AVG")
        && Types.isExactNumber(context.types().of(call));
  }

  private boolean addsQuotients(Expr call) {
    return Set.of("SUM", "AVG").contains(Exprs.function(call).op().name())
        && context.types().of(call).family() != Family.FLOAT
        && Lists.any(call.operands(), context.types()::hasHiddenDigits);
  }

  private Storage ofPlainValues(Clauses clauses) {
    boolean ungrouped = clauses.groups != null && clauses.groups.isUngrouped();
    boolean plain = !clauses.distinct && clauses.groups == null && clauses.sortKeys.isEmpty();
    if (!clauses.isWindowed() && (plain || ungrouped || tables.isEmpty())) {
      return Storage.DIRECT;
    } else if (ungrouped || varyingTables().isEmpty()) {
      // The database may know the only row before it runs the plan.
      return Storage.EITHER;
    } else if (clauses.isWindowed()) {
      return Storage.STORED;
    } else if (clauses.groups != null) {
      return ofGroups(clauses, clauses.groups);
    } else if (clauses.distinct) {
      return mayBeDistinctAlready(clauses.values) ? Storage.EITHER : Storage.STORED;
    }
    return ofSorted(clauses);
  }

  private Storage ofGroups(Clauses clauses, Aggregate groups) {
    if (groups.calls().isEmpty() && mayBeDistinctAlready(clauses.groupKeys())) {
      return Storage.EITHER;
    }
    boolean varies = !Lists.all(clauses.groupKeys(), this::isEquated);
    return groupsInTable(clauses) || (varies && sortsGroupsAgain(clauses))
        ? Storage.STORED
        : Storage.EITHER;
  }

  /** Whether groups are added up in a table, as neither an index nor a sort can bring them. */
  private boolean groupsInTable(Clauses clauses) {
    Aggregate groups = clauses.groups;
    return groups != null
        && !groups.hasGroupingSets()
        && Lists.all(groups.calls(), call -> addsUpInPlace(Exprs.function(call.value()).op()))
        && Lists.any(
            clauses.groupKeys(),
            key ->
                !key.free().isEmpty()
                    && !isIndexed(key)
                    && !isEquated(key)
                    && isOfVaryingTable(key))
        && !hasUniqueKey(clauses.groupKeys());
  }

  private static boolean addsUpInPlace(Op aggregate) {
    return !aggregate.isDistinct() && aggregate.promises(Promise.ORDER_FREE);
  }

  private static boolean sortsGroupsAgain(Clauses clauses) {
    return !clauses.groupKeys().containsAll(clauses.sortKeys);
  }

  private Storage ofSorted(Clauses clauses) {
    List<Expr> keys = Lists.filter(clauses.sortKeys, key -> !key.free().isEmpty());
    if (Lists.any(keys, Expr::hasSubquery)) {
      // MySQL stores a listed subquery so as to run it once; MariaDB, one that it finds expensive.
      if (!context.has(Meaning.RETYPES_STORED_INTEGERS)) {
        return Storage.EITHER;
      } else if (Lists.any(
          keys, key -> key.hasSubquery() && Lists.any(clauses.values, value -> value == key))) {
        return Storage.STORED;
      }
    }
    if (Lists.any(clauses.sortKeys, PlanHazards::isRandom)) {
      return Storage.STORED;
    }
    Columns read = read(keys);
    List<Rel> sorted = Lists.filter(tables, table -> table.columns().intersects(read));
    if (keys.isEmpty()
        || (isFirstInEveryPlan(tables.get(0)) && tables.subList(0, 1).containsAll(sorted))) {
      return Storage.DIRECT;
    }
    Columns free = read(Lists.filter(keys, key -> !isEquated(key)));
    boolean spread =
        Lists.filter(varyingTables(), table -> table.columns().intersects(free)).size() > 1;
    return spread && !hasUniqueKey(keys) ? Storage.STORED : Storage.EITHER;
  }

  /** Whether all other tables are outer joined to it by their keys, which keeps its order. */
  private boolean isFirstInEveryPlan(Rel table) {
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

  private boolean mayBeDistinctAlready(List<Expr> values) {
    // MariaDB drops an outer joined table that nothing reads.
    Columns read = read(values);
    List<Rel> needed =
        Lists.filter(
            varyingTables(),
            table -> !outerJoined.contains(table) || table.columns().intersects(read));
    return needed.size() <= 1 && hasUniqueKey(values);
  }

  private boolean hasUniqueKey(List<Expr> values) {
    return Lists.any(
        tables,
        table ->
            table instanceof Scan scan && Lists.any(scan.uniqueKeys(), columns(values)::covers));
  }

  private boolean hasSemiJoin() {
    return Lists.any(
        conditions,
        condition ->
            !Exprs.is(condition, Op.Kind.OR)
                && Lists.any(
                    Exprs.subqueries(List.of(condition)),
                    nested -> nested.kind() != SubqueryKind.SCALAR));
  }

  /** Those that the database cannot read once and for all while it plans. */
  private List<Rel> varyingTables() {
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

  private boolean isOfVaryingTable(Expr key) {
    Columns read = resolve(key).free();
    return Lists.any(varyingTables(), table -> table.columns().intersects(read));
  }

  private boolean isIndexed(Expr key) {
    Expr value = resolve(key);
    return Lists.any(
        tables,
        table ->
            table instanceof Scan scan
                ? Lists.any(scan.table().indexes(), index -> scan.columnsOf(index).contains(value))
                : table instanceof CteScan && table.columns().contains(value));
  }

  /** Whether a condition may let a constant, or another table's column, stand for the key. */
  private boolean isEquated(Expr key) {
    Expr value = resolve(key);
    return Lists.any(
        conditions,
        condition ->
            (Exprs.equates(condition)
                    || Exprs.is(condition, Op.Kind.IS_NULL)
                    || condition instanceof Subquery)
                && Lists.any(condition.operands(), operand -> resolve(operand).equals(value)));
  }

  private Columns read(List<Expr> values) {
    return Columns.readBy(Lists.map(values, this::resolve));
  }

  private Columns columns(List<Expr> values) {
    return Columns.readBy(Lists.filter(Lists.map(values, this::resolve), Column.class::isInstance));
  }

  private Expr resolve(Expr value) {
    Expr resolved = Exprs.substitute(value, merged);
    return resolved.equals(value) ? resolved : resolve(resolved);
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Canonical;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.rule.FilteredAggregates;
import dev.unknot.rule.LeafMatch;
import dev.unknot.rule.Pass;
import dev.unknot.sql.Frame;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes aggregates over the outer query's own rows as windows, so that those are read once.
 *
 * <pre>
 * T o where s and f, with (agg over T i where s and g and i.k = o.k and i.d &lt;= o.d)
 *   =&gt;  (T where s, with agg FILTER (g) OVER (PARTITION BY k ORDER BY d)) where f
 * </pre>
 */
final class SelfWindows {
  private static final Set<String> FUNCTIONS = Set.of("COUNT", "SUM", "MIN", "MAX", "AVG");

  private final Pass pass;
  private final Context context;
  private final Rel host;
  private final Region outer;
  private final Map<Expr, Expr> canonical = new IdentityHashMap<>();

  /**
   * Windows for some siblings.
   *
   * @param leaves the host's leaves below the windows
   * @param conjuncts the host's conjuncts below the windows
   * @param values what takes the place of each sibling
   */
  record Layout(List<Rel> leaves, List<Expr> conjuncts, List<Item> calls, List<Expr> values) {
    boolean sharesInputWith(Layout other) {
      return leaves.equals(other.leaves) && conjuncts.equals(other.conjuncts);
    }
  }

  /** A subquery's conditions in terms of the host's rows. */
  private static final class Conditions {
    final List<Expr> shared = new ArrayList<>();
    final List<Expr> filters = new ArrayList<>();
    final List<Expr> partition = new ArrayList<>();
    @Nullable Call range;
  }

  SelfWindows(Rel host, Pass pass) {
    this.pass = pass;
    this.context = pass.context();
    this.host = host;
    this.outer = Region.of(host);
    outer
        .conjuncts()
        .forEach(
            conjunct -> canonical.put(conjunct, Canonical.condition(conjunct, context.types())));
  }

  @Nullable Layout layout(Siblings siblings) {
    if (!siblings.aggregates()
        || siblings.isExact()
        || context.failures().canFail(host)
        || !host.free().isEmpty()
        || Lists.any(outer.leaves(), context.types()::hasHiddenDigits)) {
      return null;
    }
    Region inner = Region.of(siblings.plan().input());
    List<Expr> calls = inner.resolve(siblings.plan().expressions());
    if (inner.leaves().isEmpty()
        || !Lists.all(calls, call -> suits(call, inner.columns()))
        || !Lists.all(inner.leaves(), context.keys()::isRepeatable)) {
      return null;
    }
    for (LeafMatch match : LeafMatch.all(inner.leaves(), outer.leaves())) {
      Conditions conditions = new Conditions();
      if (Lists.all(inner.conjuncts(), conjunct -> place(conjunct, inner, match, conditions))
          && (conditions.range != null || !conditions.partition.isEmpty())) {
        Layout layout = layout(siblings, Lists.map(calls, match::map), match, conditions);
        if (layout != null) {
          return layout;
        }
      }
    }
    return null;
  }

  private boolean suits(Expr call, Columns own) {
    Call function = Exprs.function(call);
    return FUNCTIONS.contains(function.op().name())
        && !function.op().isDistinct()
        && !function.op().isOrdered()
        && own.covers(call.free())
        && !call.hasSubquery()
        && FilteredAggregates.mayFilter(call, pass);
  }

  private boolean place(Expr conjunct, Region inner, LeafMatch match, Conditions conditions) {
    Columns own = inner.columns();
    if (own.covers(conjunct.free())) {
      Expr mapped = match.map(conjunct);
      Expr wanted = Canonical.condition(mapped, context.types());
      List<Expr> same =
          Lists.filter(outer.conjuncts(), candidate -> wanted.equals(canonical.get(candidate)));
      conditions.shared.addAll(same);
      conditions.filters.addAll(same.isEmpty() ? List.of(mapped) : List.of());
      return !same.isEmpty() || (!LeafMatch.joins(mapped, match.leaves()) && !mapped.hasSubquery());
    }
    if (!(conjunct instanceof Call call)
        || (call.kind() != Kind.COMPARE && call.kind() != Kind.SAME)
        || call.hasSubquery()) {
      return false;
    }
    boolean innerFirst = call.operand(0).free().intersects(own);
    Expr mine = call.operand(innerFirst ? 0 : 1);
    Expr theirs = call.operand(innerFirst ? 1 : 0);
    Expr key = match.map(mine);
    if (mine.free().isEmpty()
        || !own.covers(mine.free())
        || theirs.free().intersects(own)
        || !isSameValue(key, outer.resolve(theirs))) {
      return false;
    }
    String symbol = innerFirst ? call.op().name() : Exprs.mirrored(call.op().name());
    if (call.kind() == Kind.COMPARE
        && !Nulls.neverNull(
            key, context.nulls().neverNull(Region.build(match.leaves(), List.of())))) {
      conditions.filters.add(Exprs.isNotNull(key));
    }
    if (call.kind() == Kind.SAME || symbol.equals("=")) {
      conditions.partition.add(key);
      return true;
    }
    boolean first = conditions.range == null;
    conditions.range = (Call) Exprs.compare(key, symbol, key);
    return first && !symbol.equals("<>");
  }

  private boolean isSameValue(Expr key, Expr other) {
    Types types = context.types();
    return types.comparesLike(types.of(key), types.of(other))
        && !types.hasHiddenDigits(key)
        && (key.equals(other)
            || Lists.any(
                canonical.values(), Canonical.condition(Exprs.equal(key, other), types)::equals));
  }

  private @Nullable Layout layout(
      Siblings siblings, List<Expr> calls, LeafMatch match, Conditions conditions) {
    Map<Expr, Item> windows = new LinkedHashMap<>();
    List<Expr> results = new ArrayList<>();
    for (Expr call : calls) {
      Expr result = result(context.filtered(call, conditions.filters), conditions, windows);
      if (result == null) {
        return null;
      }
      results.add(result);
    }
    List<Rel> leaves = new ArrayList<>(match.leaves());
    List<Expr> below = new ArrayList<>(conditions.shared);
    addWholePartitionFilters(
        Lists.filter(conditions.partition, key -> key instanceof Column), leaves, below);
    List<Expr> values =
        Exprs.substitute(
            siblings.values(), Item.definitions(Item.zip(siblings.plan().output(), results)));
    return new Layout(
        Lists.filter(outer.leaves(), leaves::contains),
        Lists.filter(outer.conjuncts(), below::contains),
        List.copyOf(windows.values()),
        values);
  }

  private @Nullable Expr result(Expr call, Conditions conditions, Map<Expr, Item> windows) {
    Call range = conditions.range;
    if (range == null) {
      return over(call, conditions.partition, null, "", windows);
    }
    Expr key = range.operand(0);
    String direction = range.op().name().startsWith("<") ? "" : " DESC";
    String name = Exprs.function(call).op().name();
    boolean strict = !range.op().name().endsWith("=");
    Expr result;
    if (strict && context.has(Meaning.AFFINITY) && !name.equals("COUNT")) {
      // Any column may hold a fraction there, which would make a difference of sums a float.
      Op earlier = Op.over(conditions.partition.size(), List.of(direction), Frame.EARLIER);
      result = over(earlier, call, conditions.partition, List.of(key), windows);
    } else if (!strict) {
      result = over(call, conditions.partition, key, direction, windows);
    } else {
      // The default frame ends after the peers of the row, which a strict inequality leaves out.
      List<Expr> peers = Lists.concat(conditions.partition, List.of(key));
      result =
          Exprs.arithmetic(
              over(call, conditions.partition, key, direction, windows),
              "-",
              name.equals("COUNT")
                  ? over(call, peers, null, "", windows)
                  : context.call("COALESCE", over(call, peers, null, "", windows), Literal.ZERO));
      if (name.equals("SUM")
          && Types.isExactNumber(context.types().of(call))
          && sumsExactly(call)) {
        Expr count = context.call("COUNT", Exprs.function(call).operand(0));
        count =
            context.filtered(
                count, Exprs.is(call, Kind.FILTER) ? List.of(call.operands().get(1)) : List.of());
        result =
            Exprs.when(
                Exprs.compare(
                    over(count, conditions.partition, key, direction, windows),
                    ">",
                    over(count, peers, null, "", windows)),
                result);
      } else if (!name.equals("COUNT")) {
        return null;
      }
    }
    if (!conditions.filters.contains(Exprs.isNotNull(key))) {
      return result;
    }
    return name.equals("COUNT")
        ? Exprs.when(Exprs.isNotNull(key), result, Literal.ZERO)
        : Exprs.when(Exprs.isNotNull(key), result);
  }

  /** A difference of sums has the scale of all its rows. */
  private boolean sumsExactly(Expr call) {
    return context.types().of(Exprs.function(call).operand(0)).scale() >= 0;
  }

  private Column over(
      Expr call,
      List<Expr> partition,
      @Nullable Expr key,
      String direction,
      Map<Expr, Item> windows) {
    Op window = Op.over(partition.size(), key == null ? List.of() : List.of(direction));
    return over(window, call, partition, key == null ? List.of() : List.of(key), windows);
  }

  private Column over(
      Op window, Expr call, List<Expr> partition, List<Expr> keys, Map<Expr, Item> windows) {
    List<Expr> operands = Lists.concat(Lists.concat(List.of(call), partition), keys);
    return windows.computeIfAbsent(new Call(window, operands), context::item).column();
  }

  /** Adds the conjuncts and the looked-up tables that keep or drop whole partitions. */
  private void addWholePartitionFilters(List<Expr> partition, List<Rel> leaves, List<Expr> below) {
    Columns keys = Columns.readBy(partition);
    below.addAll(
        Lists.filter(outer.conjuncts(), conjunct -> isPerPartition(conjunct, keys, Columns.NONE)));
    for (Rel leaf : Lists.filter(outer.leaves(), leaf -> !leaves.contains(leaf))) {
      List<Expr> lookup =
          Lists.filter(
              outer.conjuncts(), conjunct -> isPerPartition(conjunct, keys, leaf.columns()));
      if (context.keys().atMostOneRow(Filter.of(leaf, lookup))) {
        leaves.add(leaf);
        below.addAll(lookup);
      }
    }
  }

  private boolean isPerPartition(Expr conjunct, Columns keys, Columns lookedUp) {
    Types types = context.types();
    return Lists.all(
        conjunct.free().minus(lookedUp),
        column ->
            keys.contains(column)
                && (types.isIdentity(column.type()) || types.seesOnlyEquality(conjunct, column)));
  }

  /** The host with the windows of some layouts, which share their input. */
  Rel apply(List<Layout> layouts) {
    Layout first = layouts.get(0);
    List<Item> calls = new ArrayList<>();
    layouts.forEach(layout -> calls.addAll(layout.calls));
    Rel window = new Window(Region.build(first.leaves, first.conjuncts), calls);
    List<Rel> leaves =
        Lists.concat(
            List.of(window), Lists.filter(outer.leaves(), leaf -> !first.leaves.contains(leaf)));
    Rel joined =
        Region.build(
            leaves,
            Lists.filter(outer.conjuncts(), conjunct -> !first.conjuncts.contains(conjunct)));
    List<Expr> values = new ArrayList<>();
    layouts.forEach(layout -> values.addAll(layout.values));
    Columns more = Columns.readBy(values).within(joined.columns()).minus(host.columns());
    return new Project(joined, Lists.concat(outer.restoring(host.output()), Item.passing(more)));
  }
}

package dev.unknot.rule.combine;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Types;
import dev.unknot.rule.Offer;
import dev.unknot.rule.Partials;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Work;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Computes many filtered aggregates in two steps, so that each row feeds each argument once.
 *
 * <pre>
 * SUM(x) FILTER (f1), SUM(x) FILTER (f2), ...
 *   =&gt;  SUM(s) FILTER (f1), SUM(s) FILTER (f2), ... over (SUM(x) s grouped by what the filters see)
 * </pre>
 */
final class GroupByFilters {
  static final String NAME = "group-by-filters";

  private static final int MAX_FLAGS = 24;

  private GroupByFilters() {}

  /** The other form if it is valid and chosen, with the same output; else the aggregate. */
  static Rel apply(Aggregate aggregate, Pass pass) {
    Context context = pass.context();
    Set<Expr> filters = new LinkedHashSet<>();
    Lists.filter(aggregate.expressions(), call -> Exprs.is(call, Kind.FILTER))
        .forEach(call -> filters.add(call.operands().get(1)));
    if (!pass.allows(NAME)
        || filters.size() < 2
        || context.failures().canFail(aggregate)
        || Rels.hasSubquery(aggregate)
        || !Lists.all(aggregate.expressions(), call -> Partials.addsUp(call, context))) {
      return aggregate;
    }
    List<Column> read = List.copyOf(Columns.readBy(filters));
    boolean groupable =
        !read.isEmpty() && Lists.all(read, column -> isGroupable(column, filters, context.types()));
    boolean few = groupable && pass.hasFewValues(read);
    List<Offer<Rel>> offers = new ArrayList<>();
    if (few || (groupable && read.size() == 1)) {
      Map<Expr, Expr> outside = new HashMap<>();
      Rel plan = regroup(aggregate, columns(read, outside, context), outside, context);
      offers.add(offer("by-columns", few ? Stance.CAUTIOUS : Stance.SPARE, plan, pass));
    }
    boolean disjoint = !few && Buckets.areDisjoint(filters, context.types());
    if (disjoint
        || (!few
            && filters.size() <= MAX_FLAGS
            && !Lists.any(filters, filter -> filter.free().isEmpty()))) {
      Map<Expr, Expr> outside = new HashMap<>();
      List<Item> keys =
          disjoint ? bucket(filters, outside, context) : flags(filters, outside, context);
      offers.add(
          offer("by-outcome", Stance.CAUTIOUS, regroup(aggregate, keys, outside, context), pass));
    }
    Work asItIs = new Work.Scans(List.of(aggregate), List.of());
    return Objects.requireNonNullElse(
        pass.choose("filtered aggregates", asItIs, () -> offers), aggregate);
  }

  private static Offer<Rel> offer(String variant, Stance stance, Rel plan, Pass pass) {
    Pass record = pass.fork();
    record.applied(NAME);
    return new Offer<>(variant, stance, plan, new Work.Scans(List.of(plan), List.of()), record);
  }

  // Each of these three gives the keys, and notes how the filters read over them.

  private static List<Item> columns(List<Column> read, Map<Expr, Expr> outside, Context context) {
    List<Item> keys = Lists.map(read, context::item);
    keys.forEach(key -> outside.put(key.value(), key.column()));
    return keys;
  }

  private static List<Item> bucket(Set<Expr> filters, Map<Expr, Expr> outside, Context context) {
    List<Expr> cases = new ArrayList<>();
    filters.forEach(filter -> cases.addAll(List.of(filter, Literal.of(cases.size() / 2))));
    Item key = context.item("bucket", new Call(Op.CASE, cases));
    for (int i = 0; i < cases.size(); i += 2) {
      outside.put(cases.get(i), Exprs.equal(key.column(), cases.get(i + 1)));
    }
    return List.of(key);
  }

  private static List<Item> flags(Set<Expr> filters, Map<Expr, Expr> outside, Context context) {
    return Lists.map(
        filters,
        filter -> {
          Item key = context.item("passes", Exprs.when(filter, Literal.ONE, Literal.ZERO));
          outside.put(filter, Exprs.equal(key.column(), Literal.ONE));
          return key;
        });
  }

  private static boolean isGroupable(Column column, Set<Expr> filters, Types types) {
    return types.groupsAsItCompares(column.type())
        && (types.isIdentity(column.type())
            || Lists.all(filters, filter -> types.seesOnlyEquality(filter, column)));
  }

  private static Rel regroup(
      Aggregate aggregate, List<Item> keys, Map<Expr, Expr> outside, Context context) {
    Partials partials = new Partials(context);
    for (Item call : aggregate.calls()) {
      Call function = Exprs.function(call.value());
      List<Expr> filter =
          call.value() == function
              ? List.of()
              : List.of(Exprs.replace(call.value().operands().get(1), outside::get));
      partials.addUp(call, partials.partial(function), filter);
    }
    return partials.secondStep(
        new Aggregate(aggregate.input(), keys, partials.firstStep()), List.of());
  }
}

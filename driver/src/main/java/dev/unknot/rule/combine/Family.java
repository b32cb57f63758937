package dev.unknot.rule.combine;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Canonical;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Signature;
import dev.unknot.rule.FilteredAggregates;
import dev.unknot.rule.LeafMatch;
import dev.unknot.rule.Pass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Ungrouped aggregates over the same joined tables, which one pass can compute.
 *
 * <pre>
 * agg1 over T where s and f1;  agg2 over T where s and f2
 *   =&gt;  agg1 FILTER (f1), agg2 FILTER (f2) over T where s and (f1 or f2)
 * </pre>
 *
 * @param <T> what the caller knows a member by
 */
public final class Family<T> {
  /** More would pass the limits of databases on the columns of a table. */
  private static final int MAX_CALLS = 900;

  private final Pass pass;
  private final Context context;
  private final List<Rel> leaves;
  private final List<Member<T>> members = new ArrayList<>();
  private int callCount;

  /**
   * One aggregate, in terms of the family's leaves.
   *
   * @param conjuncts as written, by their canonical form
   * @param fixed those conjuncts that every member must have
   */
  record Member<T>(
      T key, Map<Expr, Expr> conjuncts, Set<Expr> fixed, List<Item> calls, boolean filterable) {}

  /**
   * The merged aggregate.
   *
   * @param columns for each output of a member, the column that now holds it
   */
  public record Merged(Aggregate aggregate, Map<Column, Column> columns) {}

  private Family(Pass pass, List<Rel> leaves) {
    this.pass = pass;
    this.context = pass.context();
    this.leaves = leaves;
  }

  /** Sorts things into families, in their order, by the ungrouped aggregate that each has. */
  public static <T> List<Family<T>> of(
      List<T> things, Function<T, Aggregate> aggregates, Pass pass) {
    List<Family<T>> families = new ArrayList<>();
    Map<List<String>, List<Family<T>>> byLeaves = new HashMap<>();
    for (T thing : things) {
      Aggregate aggregate = aggregates.apply(thing);
      Region region = Region.of(aggregate.input());
      List<String> key = Lists.map(region.leaves(), Signature::of);
      Collections.sort(key);
      List<Family<T>> similar = byLeaves.computeIfAbsent(key, unseen -> new ArrayList<>());
      if (!Lists.any(
          similar.subList(Math.max(0, similar.size() - 16), similar.size()),
          family -> family.admit(thing, aggregate, region))) {
        Family<T> family = new Family<>(pass, region.leaves());
        family.add(
            family.member(thing, aggregate, region, new LeafMatch(region.leaves(), Map.of())));
        similar.add(family);
        families.add(family);
      }
    }
    return families;
  }

  public List<T> keys() {
    return Lists.map(members, Member::key);
  }

  /** The first member with each set of conditions. */
  List<T> keysOfUnlikeMembers() {
    Set<Set<Expr>> seen = new HashSet<>();
    return Lists.map(
        Lists.filter(members, member -> seen.add(member.conjuncts.keySet())), Member::key);
  }

  /** The family of just some of its members. */
  public Family<T> only(Predicate<T> test) {
    Family<T> subset = new Family<>(pass, leaves);
    Lists.filter(members, member -> test.test(member.key)).forEach(subset::add);
    return subset;
  }

  private void add(Member<T> member) {
    members.add(member);
    callCount += member.calls.size();
  }

  private boolean admit(T key, Aggregate aggregate, Region region) {
    Member<T> first = members.get(0);
    for (LeafMatch match :
        callCount + aggregate.calls().size() > MAX_CALLS
            ? List.<LeafMatch>of()
            : LeafMatch.all(region.leaves(), leaves)) {
      Member<T> member = member(key, aggregate, region, match);
      boolean fits =
          member.filterable && first.filterable
              ? member.fixed.equals(first.fixed)
              : Lists.all(
                  members, other -> other.conjuncts.keySet().equals(member.conjuncts.keySet()));
      if (fits
          && (Lists.all(members, Member::filterable)
              || member.conjuncts.keySet().equals(first.conjuncts.keySet()))) {
        add(member);
        return true;
      }
    }
    return false;
  }

  private Member<T> member(T key, Aggregate aggregate, Region region, LeafMatch match) {
    Map<Expr, Expr> conjuncts = new LinkedHashMap<>();
    Set<Expr> fixed = new HashSet<>();
    Columns own = region.columns();
    for (Expr written : region.conjuncts()) {
      Expr mapped = match.map(written);
      Expr canonical = Canonical.condition(mapped, context.types());
      conjuncts.put(canonical, mapped);
      if (!own.covers(written.free()) || LeafMatch.joins(mapped, leaves)) {
        fixed.add(canonical);
      }
    }
    List<Item> calls =
        Item.zip(
            aggregate.output(), Lists.map(region.resolve(aggregate.expressions()), match::map));
    // A condition that can fail may rely on another having been checked before it.
    boolean filterable =
        !context.failures().canFail(aggregate.input())
            && Lists.all(Item.values(calls), call -> FilteredAggregates.mayFilter(call, pass));
    return new Member<>(key, conjuncts, fixed, calls, filterable);
  }

  public Merged merge() {
    Map<Expr, Expr> shared = new LinkedHashMap<>(members.get(0).conjuncts);
    members.forEach(member -> shared.keySet().retainAll(member.conjuncts.keySet()));
    Map<Set<Expr>, List<Expr>> rests = new LinkedHashMap<>();
    Map<Expr, Item> calls = new LinkedHashMap<>();
    Map<Column, Column> columns = new HashMap<>();
    for (Member<T> member : members) {
      Map<Expr, Expr> own = new LinkedHashMap<>(member.conjuncts);
      own.keySet().removeAll(shared.keySet());
      List<Expr> rest = rests.computeIfAbsent(own.keySet(), unseen -> List.copyOf(own.values()));
      for (Item call : member.calls) {
        columns.put(
            call.column(),
            calls.computeIfAbsent(context.filtered(call.value(), rest), context::item).column());
      }
    }
    List<Expr> where = new ArrayList<>(shared.values());
    if (!rests.containsKey(Set.of())
        && !Lists.any(
            rests.values(),
            rest ->
                Lists.any(
                    rest, term -> term.hasSubquery() || context.types().isMisreadInLists(term)))) {
      Expr any = Exprs.or(Lists.map(rests.values(), Exprs::and));
      // On one table, testing every filter twice pays only if it leaves out most rows.
      where.addAll(leaves.size() > 1 || pass.isSelective(any) ? List.of(any) : List.of());
    }
    return new Merged(
        new Aggregate(Region.build(leaves, where), List.of(), List.copyOf(calls.values())),
        columns);
  }
}

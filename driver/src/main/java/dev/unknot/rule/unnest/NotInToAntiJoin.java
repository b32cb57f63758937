package dev.unknot.rule.unnest;

import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.OneGroup;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * NOT IN builds its whole set, which is a waste for a few outer rows, and which PostgreSQL reads
 * again for each row once it outgrows memory. NOT EXISTS probes an index, or becomes a join.
 *
 * <pre>
 * x NOT IN (S)  =&gt;  S has no x, and S has no NULL, and (x is not NULL or S is empty)
 * x NOT IN (A UNION B)  =&gt;  the same of A, and of B
 * </pre>
 */
public final class NotInToAntiJoin extends NodeRule {
  public NotInToAntiJoin() {
    super("not-in-to-anti-join", "not in", Stance.BOLD, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    Rel probing =
        Conditions.map(
            node,
            test -> {
              Subquery in = negatedIn(test);
              Expr probes =
                  in != null
                          && !in.isCorrelated()
                          && !context.failures().canFail(test)
                          && context.keys().isRepeatable(in.plan())
                      ? antiJoin(in, node instanceof Filter ? node : node.input(), context)
                      : null;
              return probes == null ? test : probes;
            });
    return probing == node ? List.of() : List.of(new Equivalent("anti-join", probing));
  }

  /** The IN that NOT IN or {@code <> ALL} denies; null for any other test. */
  private static @Nullable Subquery negatedIn(Expr test) {
    if (test instanceof Subquery all
        && all.kind() == SubqueryKind.ALL
        && all.comparison().equals("<>")) {
      return Subquery.in(all.operands(), all.plan());
    }
    return Existence.negated(test) instanceof Subquery in && Existence.isIn(in) ? in : null;
  }

  private static @Nullable Expr antiJoin(Subquery in, Rel host, Context context) {
    Rel plan = in.plan();
    Rel matches = Existence.witnesses(in, context);
    if (matches == null) {
      return null;
    }
    Expr apart = eachBranch(in, host, context);
    if (apart != null) {
      return apart;
    }
    List<Expr> tests = new ArrayList<>();
    Columns present = context.nulls().neverNull(host);
    List<Expr> absent = Lists.filter(in.operands(), left -> !Nulls.neverNull(left, present));
    List<Column> nullable =
        Lists.filter(plan.output(), member -> !context.nulls().neverNull(plan).contains(member));
    if (!nullable.isEmpty()) {
      Rel withNull =
          Filter.of(undecided(in, absent, nullable), Exprs.or(Lists.map(nullable, Exprs::isNull)));
      tests.add(none(context.copy(withNull), context));
    }
    if (!absent.isEmpty()) {
      Expr whole = Exprs.and(Lists.map(absent, Exprs::isNotNull));
      tests.add(
          Exprs.or(List.of(whole, none(context.copy(undecided(in, absent, nullable)), context))));
    }
    if (!tests.isEmpty() && Rels.contains(plan, Rels::hasSubquery)) {
      return null;
    }
    Rel group = oneGroup(in, context);
    tests.add(none(group == null ? matches : group, context));
    return Exprs.and(tests);
  }

  /** Null unless the set is a union, and each of its branches can be probed. */
  private static @Nullable Expr eachBranch(Subquery in, Rel host, Context context) {
    Region set = Region.of(in.plan());
    if (set.leaves().size() != 1
        || !set.conjuncts().isEmpty()
        || !(set.leaves().get(0) instanceof SetOp union && union.isUnion())
        || !set.resolve(in.plan().output()).equals(union.output())) {
      return null;
    }
    List<Expr> tests = new ArrayList<>();
    for (Rel branch : union.inputs()) {
      Expr test = antiJoin(in.with(branch), host, context);
      if (test == null) {
        return null;
      }
      tests.add(test);
    }
    return Exprs.and(tests);
  }

  /**
   * The members that no part tells from the value, given that there is a NULL on one side. With one
   * part, those are all.
   */
  private static Rel undecided(Subquery in, List<Expr> absent, List<Column> nullable) {
    List<Expr> tests = new ArrayList<>();
    for (Item pair :
        in.operands().size() == 1 ? List.<Item>of() : Item.zip(in.plan().output(), in.operands())) {
      List<Expr> ways = new ArrayList<>(List.of(Exprs.equal(pair.value(), pair.column())));
      ways.addAll(absent.contains(pair.value()) ? List.of(Exprs.isNull(pair.value())) : List.of());
      ways.addAll(
          nullable.contains(pair.column()) ? List.of(Exprs.isNull(pair.column())) : List.of());
      tests.add(Exprs.or(ways));
    }
    return Filter.of(in.plan(), tests);
  }

  /** No database moves the test of an outer value below a grouping by itself. */
  private static @Nullable Rel oneGroup(Subquery in, Context context) {
    Rel plan = in.plan();
    for (Item pair : Item.zip(plan.output(), in.operands())) {
      plan =
          plan != null && pair.value() instanceof Column
              ? OneGroup.of(plan, pair.column(), pair.value(), context)
              : null;
    }
    return plan;
  }

  private static Expr none(Rel rows, Context context) {
    return Exprs.not(Existence.of(rows, context));
  }
}

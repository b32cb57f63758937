package dev.unknot.rule.group;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each aggregate sees only some rows, the others need not be read.
 *
 * <pre>
 * SUM(CASE WHEN p THEN x END), COUNT(*) FILTER (WHERE q) of T  =&gt;  the same of T where p OR q
 * </pre>
 */
public final class FilterForAggregates extends NodeRule {
  public FilterForAggregates() {
    super(
        "filter-for-aggregates",
        "filtered aggregates",
        Stance.CAUTIOUS,
        Trigger.of("case", "filter"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate && aggregate.isUngrouped())
        || node.expressions().isEmpty()
        || Rels.hasSubquery(node)
        || !node.free().isEmpty()) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input());
    Set<Expr> seen = new LinkedHashSet<>();
    List<Item> calls = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    for (Expr call : node.expressions()) {
      Expr condition = condition(call);
      if (condition == null
          || context.types().isMisreadInLists(condition)
          || !Proofs.searchesIndex(tables.resolve(condition), tables.inner())) {
        return List.of();
      }
      seen.add(condition);
      calls.add(context.item(call));
      Expr result = calls.get(calls.size() - 1).column();
      if (countsFlags(call)) {
        // The rows that are left out made the sum 0.
        Proofs.requireRepeatable(node.input(), context);
        Expr any = Existence.of(context.copy(node.input()), context);
        result = context.call("COALESCE", result, Exprs.when(any, Literal.ZERO));
      }
      results.add(result);
    }
    Proofs.requireMovable(node, place);
    Rel rows = Filter.of(node.input(), Exprs.or(List.copyOf(seen)));
    return List.of(
        new Equivalent(
            "filtered",
            new Project(new Aggregate(rows, List.of(), calls), Item.zip(node.output(), results))));
  }

  /** What a row must meet to count; null if any may. */
  static @Nullable Expr condition(Expr call) {
    if (Exprs.is(call, Kind.FILTER)) {
      return call.operands().get(1);
    } else if (!Exprs.function(call).op().promises(Promise.SKIPS_NULLS)
        || call.operands().isEmpty()
        || !Exprs.is(call.operands().get(0), Kind.CASE)) {
      return null;
    }
    List<Expr> arms = call.operands().get(0).operands();
    boolean skips = arms.size() == 2 || (arms.size() == 3 && arms.get(2).equals(Literal.NULL));
    return skips || countsFlags(call) ? arms.get(0) : null;
  }

  /** {@code SUM(CASE WHEN p THEN 1 ELSE 0 END)}. */
  private static boolean countsFlags(Expr call) {
    return call instanceof Call sum
        && sum.op().name().equals("SUM")
        && Exprs.is(sum.operand(0), Kind.CASE)
        && sum.operand(0).operands().size() == 3
        && Literal.integer(sum.operand(0).operands().get(1)) != null
        && sum.operand(0).operands().get(2).equals(Literal.ZERO);
  }
}

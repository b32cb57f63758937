package dev.unknot.rule.group;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.rule.range.DatePart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Some databases answer a MIN or a MAX from an index only if it stands alone, and none does through
 * a join.
 *
 * <pre>
 * MIN(a), MAX(a) of T  =&gt;  (SELECT MIN(a) FROM T), (SELECT MAX(a) FROM T)      (apart)
 * MAX(a) of T join S   =&gt;  (SELECT a FROM T join S ORDER BY a DESC LIMIT 1)    (first-row)
 * MAX(DATE(t)) of T    =&gt;  (SELECT DATE(t) FROM T ORDER BY t DESC LIMIT 1)     (first-row)
 * </pre>
 */
public final class ExtremesApart extends NodeRule {
  public ExtremesApart() {
    super("extremes-apart", "extremes", Stance.CAUTIOUS, Trigger.of("min", "max"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Aggregate aggregate && aggregate.isUngrouped())
        || aggregate.calls().isEmpty()
        || !node.free().isEmpty()
        || Lists.any(node.output(), place.context()::isMadeByRules)) {
      return List.of();
    }
    Context context = place.context();
    Tables tables = Tables.of(node.input());
    if (Rels.contains(node, Rels::hasSubquery)
        || !Lists.all(
            tables.resolve(node.expressions()), call -> isSearch(call, tables, context))) {
      return List.of();
    }
    List<Equivalent> offers = new ArrayList<>();
    boolean wrapped =
        Lists.any(
            tables.resolve(node.expressions()),
            call -> !(call.operands().get(0) instanceof Column));
    if (tables.size() == 1 && aggregate.calls().size() > 1 && !wrapped) {
      offers.add(
          each(
              "apart",
              aggregate,
              call -> new Aggregate(node.input(), List.of(), List.of(call)),
              context));
    }
    if ((wrapped || tables.size() > 1 || !tables.conjuncts().isEmpty())
        && Lists.all(node.output(), column -> Proofs.sortsLikeExtremes(column.type()))) {
      offers.add(each("first-row", aggregate, call -> first(call, tables, context), context));
    }
    if (!offers.isEmpty()) {
      Proofs.requireMovable(node, place);
      Proofs.requireRepeatable(node.input(), context);
    }
    return offers;
  }

  private static Equivalent each(
      String variant, Aggregate aggregate, Function<Item, Rel> plan, Context context) {
    List<Expr> values =
        Lists.map(aggregate.calls(), call -> Subquery.scalar(context.copy(plan.apply(call))));
    return new Equivalent(
        variant, new Project(OneRow.INSTANCE, Item.zip(aggregate.output(), values)));
  }

  private static Rel first(Item call, Tables tables, Context context) {
    Call extreme = (Call) call.value();
    Expr value = tables.resolve(extreme.operand(0));
    Rel first =
        new Order(
            Filter.of(tables.build(), Exprs.isNotNull(value)),
            List.of(DatePart.sortedBy(value, context)),
            List.of(extreme.op().name().equals("MAX") ? " DESC" : ""),
            Order.Cut.FIRST);
    // Unlike the aggregate, a bare column would bring its affinity to a comparison.
    Expr result =
        context.has(Meaning.AFFINITY) ? context.call("COALESCE", value, Literal.NULL) : value;
    return new Project(first, List.of(context.item(result)));
  }

  private static boolean isSearch(Expr call, Tables tables, Context context) {
    return call instanceof Call function
        && function.op().isExtreme()
        && Proofs.isIndexed(DatePart.sortedBy(function.operand(0), context), tables.inner())
        && context.types().isIdentity(context.types().of(function.operand(0)));
  }
}

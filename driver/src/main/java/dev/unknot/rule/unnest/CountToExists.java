package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A count that is only compared with zero can stop at the first row.
 *
 * <pre>
 * (SELECT COUNT(*) FROM S) &gt; 0  =&gt;  EXISTS (SELECT 1 FROM S)
 * </pre>
 */
public final class CountToExists extends NodeRule {
  private static final Set<String> SOME = Set.of(">0", ">=1", "<>0");
  private static final Set<String> NONE = Set.of("=0", "<1", "<=0");

  public CountToExists() {
    super("count-to-exists", "count", Stance.SURE, Trigger.of("count"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    Rel respelled = node.mapExpressions(value -> respelled(value, context));
    if (respelled == node && node instanceof Filter && node.input() instanceof Project list) {
      respelled = belowList(node, list, context);
    } else if (respelled == node
        && node instanceof Project
        && node.input() instanceof Aggregate count) {
      respelled = alone(node, count, context);
    }
    return respelled == node ? List.of() : List.of(new Equivalent("exists", respelled));
  }

  /** Tests of a count that a select list below computes, as HAVING's are once it is a subquery. */
  private static Rel belowList(Rel filter, Project list, Context context) {
    List<Expr> early = new ArrayList<>();
    List<Expr> late = new ArrayList<>();
    for (Expr test : filter.expressions()) {
      Expr inlined =
          Exprs.is(test, Kind.COMPARE) && !test.hasSubquery()
              ? Exprs.substitute(test, Item.definitions(list.items()))
              : test;
      Expr exists = respelled(inlined, context);
      if (exists == inlined || context.failures().canFail(filter)) {
        late.add(test);
      } else {
        early.add(Exprs.mapSubqueries(exists, each -> each.with(context.copy(each.plan()))));
      }
    }
    return early.isEmpty()
        ? filter
        : Filter.of(list.withInput(Filter.of(list.input(), early)), late);
  }

  /** {@code SELECT COUNT(*) > 0 FROM S}. */
  private static Rel alone(Rel list, Aggregate count, Context context) {
    if (!count.isUngrouped()
        || count.output().size() != 1
        || list.expressions().size() != 1
        || Rels.hasSubquery(list)
        || !list.free().isEmpty()) {
      return list;
    }
    Expr value =
        Exprs.substitute(
            list.expressions().get(0), Map.of(count.output().get(0), Subquery.scalar(count)));
    Expr exists = respelled(value, context);
    List<Subquery> left = Exprs.subqueries(List.of(exists));
    return left.size() == 1 && left.get(0).kind() == SubqueryKind.EXISTS
        ? new Project(OneRow.INSTANCE, Item.zip(list.output(), List.of(exists)))
        : list;
  }

  private static Expr respelled(Expr expression, Context context) {
    if (!expression.hasSubquery()) {
      return expression;
    }
    Expr mapped = Exprs.mapOperands(expression, operand -> respelled(operand, context));
    if (!(mapped instanceof Call call) || call.kind() != Kind.COMPARE) {
      return mapped;
    }
    boolean countFirst = call.operand(0) instanceof Subquery;
    Long bound = Literal.integer(call.operand(countFirst ? 1 : 0));
    String test = (countFirst ? call.op().name() : Exprs.mirrored(call.op().name())) + bound;
    Rel rows =
        SOME.contains(test) || NONE.contains(test)
            ? countedRows(call.operand(countFirst ? 0 : 1), false, context)
            : null;
    if (rows == null) {
      return mapped;
    }
    Expr exists = Existence.of(rows, context);
    return SOME.contains(test) ? exists : Exprs.not(exists);
  }

  /** The rows that a subquery only counts, or if not exactly, whose values it does; else null. */
  static @Nullable Rel countedRows(Expr value, boolean exactly, Context context) {
    AggregateQuery query =
        value instanceof Subquery subquery && subquery.kind() == SubqueryKind.SCALAR
            ? AggregateQuery.of(subquery.plan())
            : null;
    if (query == null
        || !query.having().isEmpty()
        || !query.values().equals(query.aggregate().output())
        || context.failures().canFail(value)
        || !(query.aggregate().expressions().get(0) instanceof Call count)
        || !count.op().name().equals("COUNT")
        || (exactly && count.op().isDistinct())
        || count.operands().size() > 1) {
      return null;
    }
    List<Expr> counted =
        Lists.filter(count.operands(), operand -> Literal.integer(operand) == null);
    boolean scalar =
        Lists.all(
            counted, operand -> context.types().of(operand).family() != SqlType.Family.UNKNOWN);
    return scalar
        ? Filter.of(query.aggregate().input(), Lists.map(counted, Exprs::isNotNull))
        : null;
  }
}

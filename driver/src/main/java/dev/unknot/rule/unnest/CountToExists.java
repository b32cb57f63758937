package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.List;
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
    super("count-to-exists", "count", Stance.SURE, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Rel respelled = node.mapExpressions(value -> respelled(value, place.context()));
    return respelled == node ? List.of() : List.of(new Equivalent("exists", respelled));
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
            ? countedRows(call.operand(countFirst ? 0 : 1), context)
            : null;
    if (rows == null) {
      return mapped;
    }
    Expr exists = Existence.of(rows, context);
    return SOME.contains(test) ? exists : Exprs.not(exists);
  }

  private static @Nullable Rel countedRows(Expr value, Context context) {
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

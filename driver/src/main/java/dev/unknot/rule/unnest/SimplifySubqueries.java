package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.cost.SubqueryCosts;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Pass;
import dev.unknot.rule.RuleName;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Respells subqueries as EXISTS, which stops at the first row and which databases turn into joins.
 */
public final class SimplifySubqueries {
  private final Pass pass;
  private final Context context;

  private SimplifySubqueries(Pass pass) {
    this.pass = pass;
    this.context = pass.context();
  }

  public static Plan apply(Plan plan, Pass pass) {
    SimplifySubqueries rule = new SimplifySubqueries(pass);
    return plan.map(tree -> Rels.transform(tree, rule::node));
  }

  private Rel node(Rel rel) {
    Rel counted =
        pass.allows(RuleName.COUNT_TO_EXISTS) ? rel.mapExpressions(this::countToExists) : rel;
    return counted instanceof Filter
            && context.has(Strategy.RESCANS_NOT_IN)
            && pass.allows(RuleName.NOT_IN_TO_ANTI_JOIN)
        ? counted.mapExpressions(conjunct -> antiJoin(conjunct, counted.input()))
        : counted;
  }

  /** {@code (SELECT COUNT(*) ...) > 0} and its mirrors and negations. */
  private Expr countToExists(Expr expression) {
    if (!expression.hasSubquery()) {
      return expression;
    }
    Expr mapped = Exprs.mapOperands(expression, this::countToExists);
    if (!(mapped instanceof Call call) || call.kind() != Kind.COMPARE) {
      return mapped;
    }
    boolean countFirst = call.operand(0) instanceof Subquery;
    Long bound = Literal.integer(call.operand(countFirst ? 1 : 0));
    Rel rows = countedRows(call.operand(countFirst ? 0 : 1));
    String test = (countFirst ? call.op().name() : Exprs.mirrored(call.op().name())) + bound;
    boolean some = test.equals(">0") || test.equals(">=1") || test.equals("<>0");
    if (rows == null || !(some || test.equals("=0") || test.equals("<1") || test.equals("<=0"))) {
      return mapped;
    }
    pass.applied(RuleName.COUNT_TO_EXISTS);
    return some ? exists(rows) : Exprs.not(exists(rows));
  }

  private @Nullable Rel countedRows(Expr value) {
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

  private Expr exists(Rel rows) {
    return Subquery.exists(new Project(rows, List.of(context.item(Literal.ONE))));
  }

  /** {@code x NOT IN (S)} holds if S has no x, and is empty or neither it nor x holds a NULL. */
  private Expr antiJoin(Expr conjunct, Rel host) {
    if (!Exprs.is(conjunct, Kind.NOT)
        || !(conjunct.operands().get(0) instanceof Subquery in)
        || in.kind() != SubqueryKind.ANY
        || !in.comparison().equals("=")
        || in.operands().size() != 1
        || in.isCorrelated()) {
      return conjunct;
    }
    Rel plan = in.plan();
    Expr left = in.operands().get(0);
    Column member = plan.output().get(0);
    if (left.hasSubquery()
        || left.free().isEmpty()
        || context.failures().canFail(conjunct)
        || !context.keys().isRepeatable(plan)
        || !context.types().comparesLike(context.types().of(left), member.type())
        || !(pass.isForced() || pass.costs().of(plan).rows() > SubqueryCosts.HASHED_ROWS)) {
      return conjunct;
    }
    List<Expr> tests = new ArrayList<>();
    if (!context.nulls().neverNull(plan).contains(member)) {
      Rel copy = context.copy(plan);
      tests.add(Exprs.not(exists(Filter.of(copy, Exprs.isNull(copy.output().get(0))))));
    }
    if (!Nulls.neverNull(left, context.nulls().neverNull(host))) {
      tests.add(Exprs.or(List.of(Exprs.isNotNull(left), Exprs.not(exists(context.copy(plan))))));
    }
    if (!tests.isEmpty() && Rels.contains(plan, Rels::hasSubquery)) {
      return conjunct;
    }
    tests.add(Exprs.not(exists(Filter.of(plan, Exprs.equal(member, left)))));
    pass.applied(RuleName.NOT_IN_TO_ANTI_JOIN);
    return Exprs.and(tests);
  }
}

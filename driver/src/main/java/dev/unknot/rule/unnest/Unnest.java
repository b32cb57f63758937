package dev.unknot.rule.unnest;

import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Failures;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Demand;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PlanRule;
import dev.unknot.rule.Rule;
import dev.unknot.rule.Trigger;
import dev.unknot.rule.defuse.Defuser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a plan and removes its correlation, outermost subquery first. Each subquery becomes a
 * dependent join ({@link Probes}), the join is removed by pushing a domain down ({@link
 * DomainPush}), and the domain is dropped where an equality allows ({@link Domain}).
 */
public final class Unnest {
  static final String DEPENDENT_JOIN = "dependent-join";
  static final String PUSH_DOMAIN = "push-domain";
  static final String DROP_DOMAIN = "drop-domain";
  static final String EXISTS_TO_IN = "exists-to-in";
  static final String SUBQUERY_TO_WINDOW = "subquery-to-window";
  public static final Rule RULE =
      new PlanRule(
          List.of(DEPENDENT_JOIN, PUSH_DOMAIN, DROP_DOMAIN, EXISTS_TO_IN, SUBQUERY_TO_WINDOW),
          Trigger.NESTING,
          Unnest::apply);

  /** Each round can uncover subqueries that stood in an operand or a select list of another. */
  private static final int MAX_ROUNDS = 4;

  private final Pass pass;
  private final Context context;

  Unnest(Pass pass) {
    this.pass = pass;
    this.context = pass.context();
  }

  private static Plan apply(Plan plan, Pass pass) {
    Unnest unnest = new Unnest(pass);
    Demand top = Demand.ofCaller(pass.fetchesAll());
    return plan.map(root -> unnest.rewrite(root, top), body -> unnest.rewrite(body, top.unknown()));
  }

  Rel rewrite(Rel original, Demand demand) {
    if (original instanceof Join join) {
      Rel right = join.isDependent() ? join.right() : rewrite(join.right(), demand.unknown());
      Rel left = rewrite(join.left(), demand.unknown());
      return join(
          left == join.left() && right == join.right()
              ? join
              : join.with(left, right, join.expressions()),
          demand.unknown());
    }
    if (original instanceof Filter
        && original.input() instanceof Join join
        && join.isInner()
        && Lists.any(join.expressions(), Unnest::isCorrelated)) {
      // One filter, so that a condition that can fail is tested after those of ON too.
      Rel joined =
          join.with(
              join.left(),
              join.right(),
              Lists.filter(join.expressions(), conjunct -> !isCorrelated(conjunct)));
      return rewrite(
          Filter.of(
              joined,
              Lists.concat(
                  Lists.filter(join.expressions(), Unnest::isCorrelated), original.expressions())),
          demand);
    }
    Rel rel = original.mapInputs(input -> rewrite(input, demand.below(original)));
    return Rels.hasSubquery(rel) ? node(rel, demand) : rel;
  }

  /** Unnests what lies within the subqueries that stay. */
  Expr withinSubqueries(Expr expression, Demand demand) {
    return Exprs.mapSubqueries(
        expression, subquery -> subquery.with(rewrite(subquery.plan(), demand.nested())));
  }

  Rel node(Rel rel, Demand demand) {
    boolean filters = rel instanceof Filter;
    // The join goes below a sort, which it would undo, and above filters, which shrink its domain.
    Order order = rel instanceof Project ? sortBelow(rel.input()) : null;
    Rel host = order != null ? order.input() : rel.input();
    List<Expr> expressions = rel.expressions();
    List<Expr> late = filters ? late(rel) : List.of();
    if (filters) {
      host = Filter.of(host, Lists.filter(expressions, conjunct -> !late.contains(conjunct)));
      expressions = late;
      if (!Lists.any(expressions, Unnest::isCorrelated)) {
        return rel.mapExpressions(conjunct -> withinSubqueries(conjunct, demand));
      }
      host =
          host instanceof Filter
              ? host.mapExpressions(conjunct -> withinSubqueries(conjunct, demand))
              : host;
    }

    Demand here =
        order != null && order.dropsRows() || (rel instanceof Order own && own.dropsRows())
            ? demand.skipping()
            : demand;
    Hosted result = rounds(new Hosted(host, expressions), rel, here);
    List<Expr> rewritten = Lists.map(result.expressions, value -> withinSubqueries(value, demand));
    if (result.expressions == expressions && filters) {
      // In their old order, since one may guard another.
      Iterator<Expr> own = rewritten.iterator();
      Iterator<Expr> plain = host.expressions().iterator();
      return rel.mapExpressions(conjunct -> late.contains(conjunct) ? own.next() : plain.next());
    }
    Rel input = order == null ? result.host : order.withInput(result.host);
    // A subquery that stays, and was written before those that go, is still tested first.
    int kept = 0;
    while (filters
        && kept < expressions.size()
        && result.expressions.get(kept) == expressions.get(kept)) {
      kept++;
    }
    Rel rebuilt =
        filters
            ? Filter.of(
                Filter.of(input, rewritten.subList(0, kept)),
                failingLast(rewritten.subList(kept, rewritten.size()), host))
            : rel.with(List.of(input), rewritten, rel.defined());
    return Project.narrowing(rebuilt, rel.output());
  }

  /**
   * The new joins may change the order in which the database tests conditions. Those that can fail
   * therefore go into a CASE, after all others. That also keeps them out of the derived tables.
   */
  private List<Expr> failingLast(List<Expr> conjuncts, Rel host) {
    Failures failures = context.failures();
    List<Expr> failing = Lists.filter(conjuncts, failures::canFail);
    if (failing.isEmpty()) {
      return conjuncts;
    }
    List<Expr> safe = Lists.filter(conjuncts, conjunct -> !failures.canFail(conjunct));
    List<Expr> below =
        Lists.filter(
            host instanceof Filter ? host.expressions() : List.of(),
            conjunct -> !conjunct.hasSubquery() && !failures.canFail(conjunct));
    // Which of several the database tested first is not known, so each may spare the others a row.
    List<Expr> first = Lists.concat(below, safe);
    if (failing.size() > 1) {
      first.addAll(
          Exprs.conjuncts(Lists.map(failing, conjunct -> Defuser.weakened(conjunct, context))));
    }
    return Lists.concat(
        Lists.filter(safe, conjunct -> !conjunct.hasSubquery()),
        List.of(Exprs.inOrder(first, failing)));
  }

  /** The sort that this plan is, or only narrows. */
  private static @Nullable Order sortBelow(Rel rel) {
    boolean narrows = rel instanceof Project && rel.defined().equals(rel.expressions());
    return rel instanceof Order order ? order : narrows ? sortBelow(rel.input()) : null;
  }

  /** The conditions of a filter that are to be tested above the new joins. */
  private List<Expr> late(Rel filter) {
    List<Expr> late = new ArrayList<>();
    for (Expr conjunct : filter.expressions()) {
      if (isLate(conjunct) || (!late.isEmpty() && isSparedByEarlier(conjunct, filter.input()))) {
        late.add(conjunct);
      }
    }
    return Lists.filter(filter.expressions(), late::contains);
  }

  /** Whether a condition on one table can fail, and sees only the rows that passed a subquery. */
  private boolean isSparedByEarlier(Expr conjunct, Rel input) {
    return context.has(Strategy.TESTS_IN_WRITTEN_ORDER)
        && !conjunct.hasSubquery()
        && context.failures().canFail(conjunct)
        && Lists.any(
            Region.of(input).leaves(),
            leaf -> leaf instanceof Scan && leaf.columns().covers(conjunct.free()))
        && !(Exprs.isEquality(conjunct) && Lists.any(conjunct.operands(), Column.class::isInstance))
        && !conjunct.free().isEmpty();
  }

  /**
   * Whether a condition is to be tested above the new joins. One that fails for all rows or for
   * none is cheap, so the database tested it first, and it may be what an index is searched by.
   */
  private boolean isLate(Expr conjunct) {
    Failures failures = context.failures();
    return isCorrelated(conjunct)
        || (conjunct.hasSubquery()
            && Exprs.contains(
                conjunct,
                part ->
                    !part.free().isEmpty()
                        && !(part instanceof Subquery)
                        && failures.failsItself(part)));
  }

  private static boolean isCorrelated(Expr expression) {
    return Lists.any(Exprs.subqueries(List.of(expression)), Subquery::isCorrelated);
  }

  /** Some rows, and expressions over them. */
  private record Hosted(Rel host, List<Expr> expressions) {}

  private Hosted rounds(Hosted start, Rel reader, Demand demand) {
    boolean conditions = reader instanceof Filter;
    Hosted current = start;
    if (!start.host.free().isEmpty() && !context.has(Correlation.IN_DERIVED_TABLES)) {
      return start;
    } else if (context.types().hasHiddenDigits(start.host)) {
      pass.note("the outer query's quotients would be rounded in a derived table");
      return start;
    }
    Set<Subquery> decided = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int round = 0;
        round < MAX_ROUNDS && Lists.any(current.expressions, Unnest::isCorrelated);
        round++) {
      Site site = new Site(reader, current.host, round == 0 ? demand : demand.skipping(), pass);
      site.decide(current.expressions, conditions, decided);
      if (!site.changed()) {
        break;
      }
      current =
          new Hosted(
              site.host(),
              Lists.map(current.expressions, conditions ? site::rewriteCondition : site::rewrite));
    }
    return current;
  }

  private Rel join(Join join, Demand demand) {
    List<Expr> correlated = Lists.filter(join.expressions(), Unnest::isCorrelated);
    List<Expr> plain = Lists.filter(join.expressions(), conjunct -> !isCorrelated(conjunct));
    Rel rel = join;
    if (join.isDependent() || (join.kind() == Join.Kind.LEFT && !correlated.isEmpty())) {
      rel = Laterals.apply(join, demand, pass);
    }
    if (join.kind() == Join.Kind.FULL && !correlated.isEmpty()) {
      rel = withSubqueriesInSides(join, demand);
    }
    if (rel == join && join.isInner() && !correlated.isEmpty()) {
      Rel filter = Filter.of(join.with(join.left(), join.right(), plain), correlated);
      Pass trial = pass.fork();
      Rel unnested = new Unnest(trial).node(filter, demand);
      pass.adopt(trial);
      return trial.rules().isEmpty() ? join : unnested;
    }
    return rel == join ? join.mapExpressions(conjunct -> withinSubqueries(conjunct, demand)) : rel;
  }

  /** In the ON of a full join, a subquery that reads one side can be a column of that side. */
  private Rel withSubqueriesInSides(Join join, Demand demand) {
    Pass trial = pass.fork();
    List<Rel> sides = new ArrayList<>();
    List<Expr> on = join.expressions();
    for (Rel side : join.inputs()) {
      Map<Subquery, Item> moved = new LinkedHashMap<>();
      on =
          Lists.map(
              on,
              conjunct ->
                  Exprs.mapSubqueries(
                      conjunct,
                      subquery ->
                          subquery.isCorrelated()
                                  && side.columns().covers(subquery.free())
                                  && !context.failures().canFail(subquery)
                                  && !context.types().hasHiddenDigits(subquery)
                              ? moved.computeIfAbsent(subquery, context::item).column()
                              : subquery));
      sides.add(
          moved.isEmpty()
              ? side
              : new Unnest(trial)
                  .node(Project.extending(side, List.copyOf(moved.values())), demand));
    }
    pass.adopt(trial);
    return trial.rules().isEmpty()
        ? join
        : Project.narrowing(join.with(sides.get(0), sides.get(1), on), join.output());
  }
}

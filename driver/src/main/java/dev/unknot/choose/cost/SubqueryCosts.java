package dev.unknot.choose.cost;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Use;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.List;

/** Estimates subqueries that stay subqueries, with the tricks that each database has for them. */
final class SubqueryCosts {
  /** The share of rows assumed to reach a branch. */
  static final double LAZY_SHARE = 0.45;

  /** About the rows that fit PostgreSQL's default working memory as a hash table. */
  static final double HASHED_ROWS = 120_000;

  private final Costs costs;
  private final Context context;

  SubqueryCosts(Costs costs) {
    this.costs = costs;
    this.context = costs.context;
  }

  /** An estimate with the subqueries of some expressions added, evaluated for so many rows. */
  Estimate add(Estimate estimate, List<Expr> expressions, double rows, boolean conditions) {
    double cost = 0;
    double startup = 0;
    for (Use use : Use.in(expressions, conditions)) {
      cost += of(use, rows);
      startup += use.subquery().isCorrelated() ? 0 : of(use, 1);
    }
    return new Estimate(
        estimate.rows(), estimate.cost() + cost, estimate.startup() + Math.min(cost, startup));
  }

  /** The cost of a subquery in an expression that is evaluated for so many rows. */
  double of(Use use, double outerRows) {
    Subquery subquery = use.subquery();
    Estimate inner = costs.of(subquery.plan());
    double share = use.lazy() && !context.has(Strategy.MERGES_ALIKE_SUBQUERIES) ? LAZY_SHARE : 1;
    boolean quantified = subquery.kind() == SubqueryKind.ANY || subquery.kind() == SubqueryKind.ALL;
    if (!subquery.isCorrelated()) {
      if (!quantified) {
        return share
            * (subquery.kind() == SubqueryKind.EXISTS ? inner.costOfFirst(1) : inner.cost());
      }
      boolean rescans =
          context.has(Strategy.RESCANS_NOT_IN)
              && use.root() != subquery
              && inner.rows() > HASHED_ROWS;
      return inner.cost()
          + (rescans
              ? outerRows * inner.rows() / 4
              : (inner.rows() + outerRows) * costs.speeds.group());
    }
    if (context.has(Unnesting.DECORRELATES)) {
      return decorrelated(subquery.plan(), outerRows);
    }
    double calls = outerRows * share;
    if (context.has(Strategy.CACHES_SUBQUERIES)) {
      calls = Math.min(calls, costs.statistics.groups(List.copyOf(subquery.free()), outerRows));
    }
    Region region = Region.of(subquery.plan());
    List<Expr> correlated =
        Lists.filter(
            region.conjuncts(), conjunct -> conjunct.free().intersects(subquery.plan().free()));
    boolean byEquality = Lists.any(correlated, Exprs::isEquality);
    // Where rows are matched by a key, a good share of the keys has no match and reads everything.
    double each =
        subquery.kind() == SubqueryKind.EXISTS
            ? inner.costOfFirst(byEquality ? Math.max(1, 0.3 * inner.rows()) : 1)
            : inner.cost();
    double looped = calls * (each + costs.speeds.call());
    if (byEquality && isJoined(use, region, correlated)) {
      Estimate whole =
          costs.of(
              Region.build(
                  region.leaves(),
                  Lists.filter(region.conjuncts(), conjunct -> !correlated.contains(conjunct))));
      return Math.min(
          looped, whole.cost() + (whole.rows() + outerRows) * costs.speeds.group() * 0.7);
    }
    return looped;
  }

  /** One pass over the inner rows; without an equality, each meets every distinct outer value. */
  private double decorrelated(Rel plan, double outerRows) {
    Rel input = plan;
    while (input.inputs().size() == 1
        && !(input instanceof Filter && input.input().free().isEmpty())) {
      input = input.input();
    }
    Region region = Region.of(input);
    List<Expr> correlated =
        Lists.filter(region.conjuncts(), conjunct -> conjunct.free().intersects(plan.free()));
    Estimate whole =
        costs.of(
            Region.build(
                region.leaves(),
                Lists.filter(region.conjuncts(), conjunct -> !correlated.contains(conjunct))));
    double pairs =
        Lists.any(correlated, Exprs::isEquality)
            ? 1
            : costs.statistics.groups(List.copyOf(plan.free()), outerRows);
    return whole.cost() + (whole.rows() * pairs + outerRows) * costs.speeds.group();
  }

  /** Whether the database itself turns the subquery into a join or a hash table. */
  private boolean isJoined(Use use, Region region, List<Expr> correlated) {
    Subquery subquery = use.subquery();
    if (subquery.kind() == SubqueryKind.SCALAR
        || Lists.any(region.leaves(), leaf -> !leaf.free().isEmpty())) {
      return false;
    }
    boolean onlyEqualities = Lists.all(correlated, Exprs::isEquality);
    boolean exists = subquery.kind() == SubqueryKind.EXISTS;
    boolean negated = use.root() != subquery;
    if (exists
        && onlyEqualities
        && (context.has(Unnesting.HASHES_EXISTS)
            || (use.conjunct() && context.has(Unnesting.SEMI_JOINS)))) {
      return true;
    }
    // PostgreSQL, which alone hashes EXISTS anywhere, joins no correlated IN before version 17.
    return use.conjunct()
        && context.has(negated ? Unnesting.ANTI_JOINS : Unnesting.SEMI_JOINS)
        && context.has(Strategy.HASH_JOINS)
        && (exists
            || (!negated
                && subquery.kind() == SubqueryKind.ANY
                && !context.has(Unnesting.HASHES_EXISTS)));
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.rule.Pass;
import dev.unknot.rule.RuleName;
import dev.unknot.rule.Style;
import dev.unknot.rule.Widening;
import dev.unknot.sql.Declined;
import java.util.List;

/**
 * Unnests joins that are dependent as written: LATERAL, and left joins with a subquery in ON, whose
 * right side is taken as a lateral table filtered by that condition.
 */
final class Laterals {
  private Laterals() {}

  /** Returns the join itself if it stays. */
  static Rel apply(Join join, Demand demand, Pass pass) {
    Context context = pass.context();
    Rel left = join.left();
    boolean filters = join.kind() == Join.Kind.LEFT && Rels.hasSubquery(join);
    Rel right =
        Widening.apply(
            filters ? Filter.of(join.right(), join.expressions()) : join.right(), context);
    if (!pass.allows(RuleName.DEPENDENT_JOIN)
        || !pass.allows(RuleName.PUSH_DOMAIN)
        || !left.columns().covers(right.free())) {
      return join;
    } else if (context.failures().canFail(right)
        || context.types().hasHiddenDigits(right)
        || (!filters && Lists.any(join.expressions(), context.failures()::canFail))) {
      pass.note(
          "a lateral table or an ON clause can fail, or would be rounded, if it were joined otherwise");
      return join;
    }
    Rel best = join;
    Pass chosen = pass.fork();
    double lowest = Double.POSITIVE_INFINITY;
    for (Style style :
        demand.depth() < 2
            ? List.of(Style.GROUPED, Style.RESTRICTED, Style.DOMAIN)
            : List.of(Style.GROUPED)) {
      Pass trial = pass.fork();
      try {
        Rel unnested =
            unnest(join, right, filters ? List.of() : join.expressions(), style, demand, trial);
        double cost = pass.costs().of(unnested).cost();
        if (pass.pays(cost, pass.costs().of(join).cost())) {
          pass.couldAlso(style);
        }
        if (!trial.rules().isEmpty()
            && pass.pays(cost, pass.costs().of(join).cost())
            && (style == pass.style() || cost < lowest)) {
          best = unnested;
          chosen = trial;
          lowest = style == pass.style() ? 0 : cost;
        }
      } catch (Declined declined) {
        pass.note(style == Style.GROUPED ? declined.getMessage() : null);
      }
    }
    pass.adopt(chosen);
    return best;
  }

  private static Rel unnest(
      Join join, Rel right, List<Expr> conditions, Style style, Demand demand, Pass trial) {
    Domain domain = new Domain(join.left(), right, style, false, trial);
    DomainPush pusher = new DomainPush(domain, trial);
    trial.applied(RuleName.DEPENDENT_JOIN);
    trial.applied(RuleName.PUSH_DOMAIN);
    DomainPush.Pushed pushed = pusher.push(domain.correlated());
    Unnest inner = new Unnest(trial);
    List<Expr> on = pusher.sameBinding(domain.values(), pushed.keys(), pushed.strict());
    Rel joined =
        join.with(
            join.left(),
            inner.rewrite(pushed.rel(), demand.nested()),
            join.isInner() ? on : Lists.concat(on, conditions));
    Rel filtered =
        join.isInner() && !conditions.isEmpty()
            ? inner.node(Filter.of(joined, conditions), demand)
            : joined;
    return Project.narrowing(filtered, join.output());
  }
}

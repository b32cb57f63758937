package dev.unknot.rule.unnest;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.rule.Pass;
import dev.unknot.rule.RuleName;
import dev.unknot.rule.Style;
import dev.unknot.rule.defuse.Defuser;
import dev.unknot.sql.Declined;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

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
    Rel written = filters ? Filter.of(join.right(), join.expressions()) : join.right();
    if (!pass.allows(RuleName.DEPENDENT_JOIN)
        || !pass.allows(RuleName.PUSH_DOMAIN)
        || !left.columns().covers(written.free())) {
      return join;
    }
    Defuser defuser = new Defuser(context);
    Rel right = defuser.of(written);
    Expr on =
        filters || right == null ? Literal.TRUE : defuser.widened(Exprs.and(join.expressions()));
    if (right == null
        || on == null
        || context.types().hasHiddenDigits(right)
        || Lists.any(written.output(), column -> defuser.raising(column) == null)) {
      pass.note(
          "a lateral table or an ON clause can fail, or would be rounded, if it were joined otherwise");
      return join;
    }
    Rel best = join;
    Pass chosen = pass.fork();
    double lowest = Double.POSITIVE_INFINITY;
    for (Style style :
        demand.depth() < Site.MAX_EXPLORED_DEPTH
            ? List.of(Style.GROUPED, Style.RESTRICTED, Style.DOMAIN)
            : List.of(Style.GROUPED)) {
      Pass trial = pass.fork();
      try {
        Rel unnested =
            unnest(join, right, Exprs.conjuncts(List.of(on)), defuser, style, demand, trial);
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
      Join join,
      Rel right,
      List<Expr> conditions,
      Defuser defuser,
      Style style,
      Demand demand,
      Pass trial) {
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
    // A status that reads both sides cannot be tested below the join, on rows that match nothing.
    UnaryOperator<Expr> ifJoined = status -> on.isEmpty() ? status : Exprs.when(on.get(0), status);
    List<Expr> values =
        Lists.map(
            join.output(), column -> Objects.requireNonNull(defuser.raising(column, ifJoined)));
    return values.equals(join.output())
        ? Project.narrowing(filtered, join.output())
        : new Project(filtered, Item.zip(join.output(), values));
  }
}

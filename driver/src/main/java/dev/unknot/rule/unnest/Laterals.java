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
import dev.unknot.rule.Demand;
import dev.unknot.rule.Offer;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Work;
import dev.unknot.rule.defuse.Defuser;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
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
    if (!pass.allows(Unnest.DEPENDENT_JOIN)
        || Lists.any(Exprs.subqueries(join.expressions()), context::staysCorrelated)
        || !pass.allows(Unnest.PUSH_DOMAIN)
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
    List<Offer<Rel>> offers = new ArrayList<>();
    for (Variant variant :
        demand.depth() < Site.MAX_EXPLORED_DEPTH
            ? List.of(Variant.GROUPED_JOIN, Variant.RESTRICTED_JOIN, Variant.DOMAIN_JOIN)
            : List.of(Variant.GROUPED_JOIN)) {
      Pass record = pass.fork();
      try {
        Rel unnested =
            unnest(join, right, Exprs.conjuncts(List.of(on)), defuser, variant, demand, record);
        offers.add(
            new Offer<>(
                variant.label(), Stance.BOLD, unnested, new Work.Joining(unnested, 0), record));
      } catch (Declined declined) {
        pass.note(variant == Variant.GROUPED_JOIN ? declined.getMessage() : null);
      }
    }
    return Objects.requireNonNullElse(
        pass.choose("lateral", new Work.Joining(join, 0), () -> offers), join);
  }

  private static Rel unnest(
      Join join,
      Rel right,
      List<Expr> conditions,
      Defuser defuser,
      Variant variant,
      Demand demand,
      Pass trial) {
    Domain domain = new Domain(join.left(), right, variant, false, trial);
    DomainPush pusher = new DomainPush(domain, trial);
    trial.applied(Unnest.DEPENDENT_JOIN);
    trial.applied(Unnest.PUSH_DOMAIN);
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

package dev.unknot.rule.unnest;

import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the replacements of siblings that remove their dependent join. */
final class JoinForms {
  private final Pass pass;
  private final Context context;
  private final Rel host;
  private final Siblings siblings;

  JoinForms(Rel host, Siblings siblings, Pass pass) {
    this.pass = pass;
    this.context = pass.context();
    this.host = host;
    this.siblings = siblings;
  }

  /** Null if the variant does not suit these siblings. */
  @Nullable Replacement build(Variant variant) {
    if (variant == Variant.LATERAL) {
      return lateral();
    } else if (variant == Variant.IN && !allowsMembership()) {
      return null;
    }
    List<Expr> guards = new ArrayList<>();
    Rel plan = siblings.isExact() ? siblings.plan() : withoutGuards(siblings.plan(), guards);
    Domain domain =
        new Domain(
            host,
            plan,
            variant == Variant.IN ? Variant.GROUPED_JOIN : variant,
            siblings.isExact(),
            pass);
    DomainPush pusher = new DomainPush(domain, pass);
    pass.applied(Unnest.DEPENDENT_JOIN);
    pass.applied(Unnest.PUSH_DOMAIN);
    Rel correlated = domain.correlated();
    DomainPush.Pushed pushed = pusher.push(siblings.aggregates() ? correlated.input() : correlated);
    if (variant == Variant.IN) {
      return membership(domain, pushed, guards);
    } else if (!siblings.aggregates()) {
      return row(
          pushed,
          Lists.concat(
              pusher.sameBinding(domain.values(), pushed.keys(), pushed.strict()), guards));
    }
    List<Item> keys = Lists.map(pushed.keys(), context::item);
    List<Expr> bound =
        Exprs.substitute(
            correlated.expressions(), Item.definitions(Item.zip(domain.outer(), pushed.keys())));
    List<Item> calls = Item.zip(correlated.output(), bound);
    Map<Column, Expr> restored =
        Item.definitions(
            Item.zip(
                correlated.output(),
                Lists.map(calls, call -> DomainPush.orEmptyValue(call, context))));
    List<Expr> on =
        Lists.concat(
            pusher.sameBinding(domain.values(), Item.columns(keys), pushed.strict()), guards);
    return new Replacement(
        new Aggregate(pushed.rel(), keys, calls),
        on,
        Exprs.substitute(siblings.values(), restored));
  }

  /** Conditions on the outer row alone decide whether there are rows, so they can go into ON. */
  private Rel withoutGuards(Rel plan, List<Expr> guards) {
    Rel input = siblings.aggregates() ? plan.input() : plan;
    Region region = Region.of(input);
    Predicate<Expr> isGuard =
        conjunct ->
            !conjunct.free().isEmpty()
                && host.columns().covers(conjunct.free())
                && !conjunct.hasSubquery();
    guards.addAll(Lists.filter(region.conjuncts(), isGuard));
    if (guards.isEmpty()) {
      return plan;
    }
    Rel rest =
        new Project(
            Region.build(region.leaves(), Lists.filter(region.conjuncts(), isGuard.negate())),
            region.restoring(input.output()));
    return siblings.aggregates() ? plan.withInput(rest) : rest;
  }

  private Replacement row(DomainPush.Pushed pushed, List<Expr> on) {
    Columns own = pushed.rel().columns();
    Item marker = context.mark();
    // An expression is computed at its place of use, where a missing row must give NULL.
    List<Expr> values =
        Lists.map(
            siblings.values(),
            value ->
                own.contains(value) ? value : Exprs.when(Exprs.isNotNull(marker.column()), value));
    List<Column> read = List.copyOf(Columns.readBy(Lists.concat(values, on)).within(own));
    List<Item> items =
        Lists.concat(
            Item.passing(read), values.equals(siblings.values()) ? List.of() : List.of(marker));
    return new Replacement(new Project(pushed.rel(), items), on, values);
  }

  private boolean allowsMembership() {
    Probe probe = siblings.probes().get(0);
    boolean semiJoin = probe.use().truthOnly() && probe.use().conjunct();
    return siblings.probes().size() == 1
        && probe.existence()
        && pass.allows(Unnest.EXISTS_TO_IN)
        && (semiJoin || !context.has(Strategy.RESCANS_NOT_IN));
  }

  /** EXISTS as an uncorrelated IN, which even a database without hash joins looks up. */
  private @Nullable Replacement membership(
      Domain domain, DomainPush.Pushed pushed, List<Expr> guards) {
    Probe probe = siblings.probes().get(0);
    boolean refused = !RowLookups.isAllowed(domain.outer().size(), host, context);
    if (refused || domain.outer().isEmpty() || !pushed.strict().containsAll(domain.outer())) {
      return null;
    }
    pass.applied(Unnest.EXISTS_TO_IN);
    Expr in =
        Exprs.and(
            Lists.concat(
                guards,
                List.of(
                    Subquery.in(domain.values(), Project.narrowing(pushed.rel(), pushed.keys())))));
    return new Replacement(
        null,
        List.of(),
        List.of(probe.use().truthOnly() ? in : Exprs.when(in, Literal.TRUE, Literal.FALSE)));
  }

  /** Several siblings as one that is still correlated, for when an index serves it well. */
  private @Nullable Replacement lateral() {
    if (siblings.probes().size() < 2
        || !context.has(Correlation.LATERAL)
        || context.has(Unnesting.DECORRELATES)
        || siblings.isExact()) {
      return null;
    }
    return siblings.aggregates()
        ? new Replacement(siblings.plan(), List.of(), siblings.values())
        : row(new DomainPush.Pushed(siblings.plan(), List.of(), Columns.NONE), List.of());
  }
}

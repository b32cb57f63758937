package dev.unknot.rule.unnest;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Failures;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Use;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.Widening;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a probe from failing, or from being rounded, once it runs for other rows than it did. */
final class SafeProbes {
  private final Context context;

  SafeProbes(Context context) {
    this.context = context;
  }

  /** The probe, changed so that it cannot fail for rows that the original never reached. */
  Probe safe(Probe probe, boolean certain) {
    Use use = probe.use();
    Rel plan = probe.plan();
    if (context.types().hasHiddenDigits(plan)) {
      throw new Declined("a subquery's quotients would be rounded in a derived table");
    } else if (probe.aggregates() && !Lists.all(plan.expressions(), SafeProbes::hasEmptyValue)) {
      throw new Declined("an aggregate's value for no rows is not known");
    } else if (!context.failures().canFail(plan)) {
      return probe;
    }
    Rel guarded =
        certain
                && AggregateQuery.of(use.subquery().plan()) != null
                && use.subquery().kind() == SubqueryKind.SCALAR
            ? guarded(plan)
            : null;
    Rel widened = Widening.apply(plan, context);
    if (guarded != null
        && (context.failures().canFail(widened)
            || !Lists.any(Region.of(plan.input()).conjuncts(), this::isFailingKey))) {
      return new Probe(use, guarded, probe.value(), true, false);
    }
    boolean scalar =
        use.subquery().kind() == SubqueryKind.SCALAR
            && AggregateQuery.of(use.subquery().plan()) != null;
    Probe deferred =
        scalar && context.failures().canFail(widened)
            ? DeferredErrors.apply(probe, widened, context)
            : null;
    if (deferred != null) {
      return deferred;
    } else if (context.failures().canFail(widened)) {
      throw new Declined(
          "a subquery can fail, and a join could run it on rows that the original skips");
    }
    return new Probe(use, widened, probe.value(), false, probe.existence());
  }

  /** Under a guard, an equality could no longer serve as the key of a hash join. */
  private boolean isFailingKey(Expr conjunct) {
    return Exprs.isEquality(conjunct) && context.failures().canFail(conjunct);
  }

  private static boolean hasEmptyValue(Expr call) {
    Op function = Exprs.function(call).op();
    return function.promises(Promise.NULL_ON_EMPTY) || function.promises(Promise.ZERO_ON_EMPTY);
  }

  /**
   * The aggregate, with its failing conditions evaluated only after all others; null if it cannot
   * be.
   */
  private @Nullable Rel guarded(Rel aggregate) {
    Failures failures = context.failures();
    Region region = Region.of(aggregate.input());
    List<Expr> failing = Lists.filter(region.conjuncts(), failures::canFail);
    List<Expr> safe = Lists.filter(region.conjuncts(), conjunct -> !failures.canFail(conjunct));
    if (Lists.any(region.leaves(), failures::canFail)
        || Lists.any(failing, Expr::hasSubquery)
        || Lists.any(region.values().values(), failures::canFail)
        || (!failing.isEmpty()
            && (Lists.any(safe, Expr::hasSubquery)
                || region.columns().covers(Columns.readBy(region.conjuncts()))))) {
      return null;
    }
    List<Expr> last = failing.isEmpty() ? List.of() : List.of(Exprs.inOrder(safe, failing));
    return new Aggregate(
        Region.build(region.leaves(), Lists.concat(safe, last)),
        List.of(),
        Item.zip(aggregate.output(), region.resolve(aggregate.expressions())));
  }
}

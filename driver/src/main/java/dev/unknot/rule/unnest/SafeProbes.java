package dev.unknot.rule.unnest;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Failures;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Use;
import dev.unknot.rule.AggregateQuery;
import dev.unknot.rule.defuse.Defuser;
import dev.unknot.rule.defuse.OneRowDefuser;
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
  Probe safe(Probe written, boolean certain) {
    Probe probe = CodeLookups.defused(written, context);
    Use use = probe.use();
    Rel plan = probe.plan();
    if (context.types().hasHiddenDigits(plan)) {
      throw new Declined("a subquery's quotients would be rounded in a derived table");
    } else if (probe.aggregates() && !Lists.all(plan.expressions(), SafeProbes::hasEmptyValue)) {
      throw new Declined("an aggregate's value for no rows is not known");
    } else if (!context.failures().canFail(plan)) {
      return probe;
    }
    boolean aggregated = AggregateQuery.of(use.subquery().plan()) != null;
    Defuser defuser = new Defuser(context);
    Probe defused =
        defused(probe, aggregated || use.subquery().kind() == SubqueryKind.SCALAR, defuser);
    if (defused != null && !defuser.hasWidened()) {
      return defused;
    }
    Rel guarded =
        certain && aggregated && use.subquery().kind() == SubqueryKind.SCALAR
            ? guarded(plan)
            : null;
    if (guarded != null
        && (defused == null
            || !Lists.any(Region.of(plan.input()).conjuncts(), this::isFailingKey))) {
      return new Probe(use, guarded, probe.value(), true, false);
    } else if (defused == null) {
      throw new Declined(
          "a subquery can fail, and a join could run it on rows that the original skips");
    }
    return defused;
  }

  /**
   * Null if there is no such form. If {@code whole}, the original needs all that the plan reads.
   */
  private @Nullable Probe defused(Probe probe, boolean whole, Defuser defuser) {
    boolean counts =
        !whole
            && Lists.all(
                probe.plan().expressions(),
                call -> Exprs.function(call).equals(context.call("COUNT")));
    OneRowDefuser oneRow = new OneRowDefuser(defuser, context);
    Rel plan;
    if (probe.plan() instanceof Aggregate aggregate && probe.aggregates()) {
      plan =
          counts
              ? oneRow.counts(aggregate)
              : whole && !mayStopEarly(aggregate)
                  ? oneRow.aggregate(aggregate)
                  : defuser.of(aggregate);
    } else {
      // The row's status comes with its columns.
      boolean readsRow =
          probe.value() instanceof Column && probe.plan().columns().contains(probe.value());
      plan =
          readsRow && probe.plan() instanceof Order order
              ? oneRow.firstRow(order)
              : defuser.of(probe.plan());
    }
    Expr value =
        plan == null
            ? null
            : whole || counts ? defuser.raising(probe.value()) : widenedColumns(probe, defuser);
    return plan == null || value == null
        ? null
        : new Probe(
            probe.use(), plan, value, false, probe.existence() && value.equals(probe.value()));
  }

  private static @Nullable Expr widenedColumns(Probe probe, Defuser defuser) {
    return probe.value().equals(defuser.raising(probe.value()))
        ? probe.value()
        : defuser.widened(probe.value());
  }

  /** Whether the database may walk an index, and stop at the first row that passes. */
  private static boolean mayStopEarly(Rel aggregate) {
    Region region = Region.of(aggregate.input());
    return Lists.all(
        region.resolve(aggregate.expressions()),
        call ->
            Exprs.function(call).op().isExtreme()
                && Lists.any(
                    region.leaves(),
                    leaf ->
                        leaf instanceof Scan scan
                            && Lists.any(
                                scan.table().indexes(),
                                index -> scan.columnsOf(index).containsAll(call.operands()))));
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
                || mayStopEarly(aggregate)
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

package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes the error out of an uncorrelated lookup by a name that is no key, in the conditions of an
 * aggregating probe. If it has several rows, all rows pass, and the probe's value fails if any did.
 *
 * <pre>
 * x = (S)  =&gt;  x = (SELECT MIN(v) FROM S) OR (SELECT COUNT(*) FROM S) &gt; 1
 * </pre>
 */
final class CodeLookups {
  private final Context context;
  private final List<Subquery> lookups = new ArrayList<>();

  private CodeLookups(Context context) {
    this.context = context;
  }

  /** Returns the probe itself if it has no such lookup. */
  static Probe defused(Probe probe, Context context) {
    if (!probe.aggregates() || !context.failures().canFail(probe.plan())) {
      return probe;
    }
    Aggregate aggregate = (Aggregate) probe.plan();
    Region region = Region.of(aggregate.input());
    CodeLookups found = new CodeLookups(context);
    List<Expr> conjuncts = Lists.map(region.conjuncts(), found::lenient);
    if (found.lookups.isEmpty()) {
      return probe;
    }
    Item reached = context.item("reached", context.call("COUNT"));
    List<Item> calls = Item.zip(aggregate.output(), region.resolve(aggregate.expressions()));
    Rel plan =
        new Aggregate(
            Region.build(region.leaves(), conjuncts),
            List.of(),
            Lists.concat(calls, List.of(reached)));
    Expr value = probe.value();
    for (Subquery lookup : found.lookups) {
      Expr fails =
          Exprs.and(
              List.of(
                  Exprs.compare(reached.column(), ">", Literal.ZERO), found.isAmbiguous(lookup)));
      value = Exprs.when(Exprs.isNull(Exprs.when(fails, lookup)), value);
    }
    return new Probe(probe.use(), plan, value, false, false);
  }

  private Expr lenient(Expr conjunct) {
    for (int side = 0; side < 2 && Exprs.isEquality(conjunct); side++) {
      Expr other = conjunct.operands().get(1 - side);
      if (conjunct.operands().get(side) instanceof Subquery lookup
          && !other.hasSubquery()
          && isCodeLookup(lookup)) {
        lookups.add(lookup);
        Rel rows = context.copy(lookup.plan());
        return Exprs.or(
            List.of(
                Exprs.equal(other, over(rows, context.call("MIN", rows.output().get(0)))),
                isAmbiguous(lookup)));
      }
    }
    return conjunct;
  }

  private boolean isCodeLookup(Subquery lookup) {
    return !lookup.isCorrelated()
        && context.failures().mayHaveTooManyRows(lookup)
        && !context.failures().canFail(lookup.plan())
        && context.keys().isRepeatable(lookup.plan())
        && context.types().of(lookup).family() == SqlType.Family.INTEGER;
  }

  private Expr isAmbiguous(Subquery lookup) {
    return Exprs.compare(
        over(context.copy(lookup.plan()), context.call("COUNT")), ">", Literal.ONE);
  }

  private Expr over(Rel rows, Expr aggregate) {
    return Subquery.scalar(new Aggregate(rows, List.of(), List.of(context.item(aggregate))));
  }
}

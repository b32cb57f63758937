package dev.unknot.rule.unnest;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.List;

/**
 * NOT IN builds its whole set, which is a waste for a few outer rows, and which PostgreSQL reads
 * again for each row once it outgrows memory. NOT EXISTS probes an index, or becomes a join.
 *
 * <pre>
 * x NOT IN (S)  =&gt;  S has no x, and S has no NULL, and (x is not NULL or S is empty)
 * </pre>
 */
public final class NotInToAntiJoin extends NodeRule {
  public NotInToAntiJoin() {
    super("not-in-to-anti-join", "not in", Stance.BOLD, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Rel probing =
        node instanceof Filter
            ? node.mapExpressions(conjunct -> antiJoin(conjunct, node.input(), place.context()))
            : node;
    return probing == node ? List.of() : List.of(new Equivalent("anti-join", probing));
  }

  private static Expr antiJoin(Expr conjunct, Rel host, Context context) {
    if (!(Existence.negated(conjunct) instanceof Subquery in)
        || in.operands().size() != 1
        || in.isCorrelated()) {
      return conjunct;
    }
    Rel plan = in.plan();
    Rel matches = Existence.witnesses(in, context);
    if (matches == null
        || context.failures().canFail(conjunct)
        || !context.keys().isRepeatable(plan)) {
      return conjunct;
    }
    Expr left = in.operands().get(0);
    List<Expr> tests = new ArrayList<>();
    if (!context.nulls().neverNull(plan).contains(plan.output().get(0))) {
      Rel copy = context.copy(plan);
      tests.add(none(Filter.of(copy, Exprs.isNull(copy.output().get(0))), context));
    }
    if (!Nulls.neverNull(left, context.nulls().neverNull(host))) {
      tests.add(Exprs.or(List.of(Exprs.isNotNull(left), none(context.copy(plan), context))));
    }
    if (!tests.isEmpty() && Rels.contains(plan, Rels::hasSubquery)) {
      return conjunct;
    }
    tests.add(none(matches, context));
    return Exprs.and(tests);
  }

  private static Expr none(Rel rows, Context context) {
    return Exprs.not(Existence.of(rows, context));
  }
}

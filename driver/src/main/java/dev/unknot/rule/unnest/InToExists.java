package dev.unknot.rule.unnest;

import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.OneGroup;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;

/**
 * Where a database builds the whole set of an IN, a few outer rows do better to probe an index.
 *
 * <pre>
 * x IN (y of S)  =&gt;  EXISTS (S where y = x)
 * x IN (y of S grouped by y)  =&gt;  EXISTS (S where y = x, grouped)
 * </pre>
 */
public final class InToExists extends NodeRule {
  public InToExists() {
    super("in-to-exists", "in", Stance.CAUTIOUS, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    // A database with semi-joins weighs this by itself, where the IN is a whole term of WHERE.
    Rel probing =
        Conditions.map(
            node,
            test ->
                probing(
                    test,
                    !context.has(Unnesting.SEMI_JOINS) || !node.expressions().contains(test),
                    node.input(),
                    context));
    return probing == node ? List.of() : List.of(new Equivalent("exists", probing));
  }

  private static Expr probing(Expr test, boolean builtWhole, Rel host, Context context) {
    if (!(test instanceof Subquery in)
        || !Existence.isIn(in)
        || in.isCorrelated()
        || context.isMadeByRules(in.plan().output().get(0))
        || context.failures().canFail(in)
        || !context.keys().isRepeatable(in.plan())) {
      return test;
    }
    Rel matches = Existence.witnesses(in, context);
    Subquery narrowed = matches == null ? in : toOneGroup(in, host, context);
    if (narrowed != in && Rels.contains(narrowed.plan(), InToExists::searchesIndex)) {
      // No semi-join reaches below a grouping.
      return narrowed;
    }
    Tables inside = Tables.of(in.plan());
    return builtWhole
            && matches != null
            && Proofs.isIndexed(inside.resolve(in.plan().output().get(0)), inside.inner())
        ? Existence.of(matches, context)
        : test;
  }

  /** The same test, on the only group that can hold a match. */
  private static Subquery toOneGroup(Subquery in, Rel host, Context context) {
    Rel plan = in.plan();
    boolean settled = true;
    for (Item pair : Item.zip(plan.output(), in.operands())) {
      Expr value = pair.value();
      Rel narrowed =
          value instanceof Column ? OneGroup.of(plan, pair.column(), value, context) : null;
      if (narrowed == null) {
        settled = false;
        narrowed = OneGroup.ofRow(plan, pair.column(), value, host, context);
      }
      plan = narrowed == null ? plan : narrowed;
    }
    return settled ? Existence.of(plan, context) : in.with(plan);
  }

  private static boolean searchesIndex(Rel rel) {
    return rel instanceof Filter
        && Lists.any(
            rel.expressions(),
            test ->
                Exprs.isEquality(test)
                    && test.free().intersects(rel.free())
                    && Proofs.isIndexed(test.operands().get(0), Tables.of(rel).inner()));
  }
}

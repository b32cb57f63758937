package dev.unknot.rule.unnest;

import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;
import java.util.Objects;

/**
 * Some databases test every outer row against a union or a grouping under IN. Joined, its values
 * are looked up in the outer table's index instead.
 *
 * <pre>
 * T where x IN (S)  =&gt;  (DISTINCT S) join T on x = S's value
 * </pre>
 */
public final class InToJoin extends NodeRule {
  public InToJoin() {
    super("in-to-join", "set", Stance.CAUTIOUS, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    Tables tables =
        context.has(Unnesting.HASHES_EXISTS) || !node.free().isEmpty() ? null : Tables.at(place);
    for (Expr test : tables == null ? List.<Expr>of() : tables.conjuncts()) {
      if (test instanceof Subquery in
          && isSearchedBy(in, Objects.requireNonNull(tables), context)) {
        Proofs.requireMovable(node, place);
        Rel set = in.plan();
        Rel values =
            context.keys().isUnique(set, set.columns())
                ? set
                : new Aggregate(set, Lists.map(set.output(), context::item), List.of());
        Tables joined =
            tables
                .without(test)
                .ledBy(values)
                .and(Proofs.equalities(in.operands(), values.output()));
        return List.of(new Equivalent("join", joined.build(place.needed())));
      }
    }
    return List.of();
  }

  private static boolean isSearchedBy(Subquery in, Tables tables, Context context) {
    return Existence.isIn(in)
        && !in.isCorrelated()
        && !context.isMadeByRules(in.plan().output().get(0))
        && Existence.witnesses(in, context) != null
        && Proofs.isIndexed(in.operands().get(0), tables.inner())
        && Lists.any(
            Region.of(in.plan()).leaves(),
            leaf -> leaf instanceof SetOp || leaf instanceof Aggregate);
  }
}

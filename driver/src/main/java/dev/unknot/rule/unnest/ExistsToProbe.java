package dev.unknot.rule.unnest;

import dev.unknot.dialect.Execution.Unnesting;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Existence;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.List;

/**
 * A database that turns EXISTS into a join may build the subquery's whole set, even for a page of a
 * few rows. A scalar subquery it can only run for each row.
 *
 * <pre>
 * EXISTS (S)  =&gt;  (SELECT 1 FROM S LIMIT 1) IS NOT NULL
 * </pre>
 */
public final class ExistsToProbe extends NodeRule {
  public ExistsToProbe() {
    super("exists-to-probe", "semi-join", Stance.CAUTIOUS, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    boolean joins = context.has(Unnesting.SEMI_JOINS) && !context.has(Unnesting.HASHES_EXISTS);
    Rel probing =
        joins && node instanceof Filter
            ? node.mapExpressions(test -> probing(test, context))
            : node;
    return probing == node || context.failures().canFail(node)
        ? List.of()
        : List.of(new Equivalent("probe", probing));
  }

  private static Expr probing(Expr test, Context context) {
    Expr negated = Existence.negated(test);
    if (!((negated == null ? test : negated) instanceof Subquery exists)
        || exists.kind() != SubqueryKind.EXISTS) {
      return test;
    }
    Tables inside = Tables.of(exists.plan());
    Columns outer = exists.plan().free();
    boolean searches =
        Lists.any(
            inside.conjuncts(),
            tie ->
                Exprs.isEquality(tie)
                    && tie.free().intersects(outer)
                    && Lists.any(tie.operands(), side -> Proofs.isIndexed(side, inside.inner())));
    if (!searches) {
      return test;
    }
    Expr found = Existence.probe(inside.build(), 0, context);
    return negated == null ? Exprs.isNotNull(found) : Exprs.isNull(found);
  }
}

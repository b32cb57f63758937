package dev.unknot.rule.join;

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
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.List;

/**
 * A subquery that is tied to the outer row by an OR can use no index, and can become no join.
 *
 * <pre>
 * EXISTS (S where a OR b)  =&gt;  EXISTS (S where a) OR EXISTS (S where b)
 * </pre>
 */
public final class SplitExists extends NodeRule {
  private static final int MAX_ARMS = 4;

  public SplitExists() {
    super("split-exists", "exists", Stance.BOLD, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Rel split =
        node instanceof Filter ? node.mapExpressions(test -> split(test, place.context())) : node;
    return split == node ? List.of() : List.of(new Equivalent("one-for-each-arm", split));
  }

  private static Expr split(Expr test, Context context) {
    Expr negated = Existence.negated(test);
    if (!((negated == null ? test : negated) instanceof Subquery exists)
        || exists.kind() != SubqueryKind.EXISTS
        || context.failures().canFail(exists)
        || !context.keys().isRepeatable(exists.plan())) {
      return test;
    }
    Tables tables = Tables.of(exists.plan());
    for (Expr or : tables.conjuncts()) {
      if (Exprs.is(or, Kind.OR)
          && or.operands().size() <= MAX_ARMS
          && !context.types().isMisreadInLists(or)
          && Lists.all(or.operands(), arm -> correlates(arm, tables.columns()))) {
        List<Expr> each =
            Lists.map(
                or.operands(),
                arm ->
                    Existence.of(
                        context.copy(tables.without(or).and(List.of(arm)).build()), context));
        return negated == null ? Exprs.or(each) : Exprs.and(Lists.map(each, Exprs::not));
      }
    }
    return test;
  }

  private static boolean correlates(Expr arm, Columns own) {
    return Lists.any(
        Exprs.conjuncts(List.of(arm)),
        test -> Exprs.isEquality(test) && test.free().intersects(own) && !own.covers(test.free()));
  }
}

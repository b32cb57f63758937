package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB drops the arms of an OR that no row can meet, as one with a NULL for its marker. Under IN
 * or EXISTS it can then crash, if the arm that is left has equalities both beside and within an OR.
 *
 * <p>Evidence: {@code nested-or-beside-an-empty-range}.
 */
final class CollapsedOrs extends Quirk {
  static final Quirk QUIRK = new CollapsedOrs();

  private CollapsedOrs() {
    super(Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return Lists.any(
            Exprs.subqueries(rel.expressions()),
            set ->
                set.kind() != SubqueryKind.SCALAR && reaches(set.plan(), CollapsedOrs::mayCollapse))
        ? "the database can crash on equalities in nested ORs under IN or EXISTS"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean mayCollapse(Rel rel) {
    return (rel instanceof Filter || rel instanceof Join)
        && Exprs.contains(
            rel.expressions(),
            part ->
                Exprs.is(part, Op.Kind.OR)
                    && Lists.any(part.operands(), CollapsedOrs::nestsEqualities));
  }

  private static boolean nestsEqualities(Expr arm) {
    List<Expr> terms = Exprs.conjuncts(List.of(arm));
    return Lists.any(terms, Exprs::equates)
        && Lists.any(
            terms, term -> Exprs.is(term, Op.Kind.OR) && Exprs.contains(term, Exprs::equates));
  }
}

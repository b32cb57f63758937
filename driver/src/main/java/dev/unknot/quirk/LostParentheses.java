package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;

/**
 * H2 prints a derived table and parses that again, and forgets the parentheses in {@code (EXISTS
 * (...)) = x}. So there, EXISTS stands in a CASE.
 *
 * <p>Evidence: {@code exists-in-a-joined-list}.
 */
public final class LostParentheses extends Quirk {
  public static final Quirk QUIRK = new LostParentheses();

  private LostParentheses() {
    super(Product.H2);
  }

  /** H2 also makes such a comparison itself, when it moves a condition into a derived table. */
  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transform(
        finished,
        rel ->
            rel instanceof Filter || rel instanceof Join
                ? rel.mapInputs(input -> comparable(input, context))
                : rel);
  }

  private static Rel comparable(Rel rel, Context context) {
    if (rel instanceof Filter || rel instanceof Join) {
      return rel;
    }
    Rel listed =
        rel instanceof Project ? rel.mapExpressions(value -> operand(value, context)) : rel;
    return listed.mapInputs(input -> comparable(input, context));
  }

  /** An operand of a comparison or of arithmetic, as it is to be written. */
  public static Expr operand(Expr value, Context context) {
    return value instanceof Subquery exists
            && exists.kind() == SubqueryKind.EXISTS
            && context.has(QUIRK)
        ? Exprs.when(value, Literal.TRUE, Literal.FALSE)
        : value;
  }
}

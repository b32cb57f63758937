package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;

/**
 * H2 prints a derived table and parses that again, and forgets the parentheses in {@code (EXISTS
 * (...)) = x}. So there, EXISTS stands in a CASE.
 */
public final class LostParentheses extends Quirk {
  public static final Quirk QUIRK = new LostParentheses();

  private LostParentheses() {
    super(Versions.all(Product.H2));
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

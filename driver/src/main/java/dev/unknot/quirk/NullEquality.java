package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * With {@code transform_null_equals}, PostgreSQL reads {@code x = NULL} as {@code x IS NULL}. Rules
 * take it as unknown, so a statement that has it, or comes to have it, is left alone.
 *
 * <p>Evidence: {@code equals-null-is-a-null-test}.
 */
final class NullEquality extends Quirk {
  static final Quirk QUIRK = new NullEquality();

  private static final String REASON = "a setting decides what = NULL means";

  private NullEquality() {
    super(Product.POSTGRES);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return equatesNull(rel) ? REASON : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean equatesNull(Rel rel) {
    return Exprs.contains(
        rel.expressions(),
        part -> Exprs.isEquality(part) && part.operands().contains(Literal.NULL));
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * MySQL 8 rounds the quotient in {@code AVG(a / 7)} for each row or does not, as the plan groups in
 * a temporary table or not. A statement that aggregates a quotient is left alone.
 *
 * <p>Evidence: {@code rounded-average-in-lateral-table}.
 */
final class RoundedTerms extends Quirk {
  static final Quirk QUIRK = new RoundedTerms();

  private RoundedTerms() {
    super(Versions.before(Product.MYSQL, "9.6"));
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return rel instanceof Aggregate aggregate
            && Lists.any(
                aggregate.calls(),
                call -> Lists.any(call.value().operands(), context.types()::hasHiddenDigits))
        ? "the quotients under an aggregate are rounded or not as this version plans it"
        : null;
  }
}

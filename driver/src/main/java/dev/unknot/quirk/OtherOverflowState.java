package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Plan;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;

/**
 * Before 2.3, H2 gives an overflow in a cast another SQLState than one in arithmetic. A form that
 * puts off errors raises them all by a cast, so it is refused.
 *
 * <p>Evidence: {@code overflow-in-read-group}.
 */
final class OtherOverflowState extends Quirk {
  static final Quirk QUIRK = new OtherOverflowState();

  private OtherOverflowState() {
    super(Versions.before(Product.H2, "2.3"));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (contains(
        finished,
        rel ->
            Exprs.contains(
                rel.expressions(),
                part -> part instanceof Call call && call.op().equals(Op.RAISING_CASE)))) {
      throw new Declined(
          "on this version, an overflow that is put off would have another SQLState");
    }
    return finished;
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Item;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Subquery;
import java.util.ArrayList;
import java.util.List;

/**
 * MariaDB reports a TINYINT(1) as a truth value, but as a number if a subquery returns it. It does
 * the same for COALESCE, so a listed value that has left its subquery gets one.
 *
 * <p>Evidence: {@code flag-of-a-subquery-is-a-number}.
 */
final class FlagsOfSubqueries extends Quirk {
  static final Quirk QUIRK = new FlagsOfSubqueries();

  private FlagsOfSubqueries() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (!(original.root() instanceof Project before && finished.root() instanceof Project after)) {
      return finished;
    }
    List<Item> items = new ArrayList<>(after.items());
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      if (before.expressions().get(i) instanceof Subquery subquery
          && context.types().of(subquery).name().equals("tinyint(1)")
          && item.value() instanceof Column column) {
        items.set(
            i, context.item(item.column().name(), context.call("COALESCE", column, Literal.NULL)));
      }
    }
    return items.equals(after.items())
        ? finished
        : new Plan(new Project(after.input(), items), finished.bodies());
  }
}

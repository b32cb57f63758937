package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Item;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * MariaDB reports a column as it is declared, but a subquery's value by its length. A TINYINT(1) is
 * then a number and no truth value, and a TEXT has the next larger type. It does the same for an IF
 * with one arm, so a listed value that has left its subquery gets one.
 *
 * <p>Evidence: {@code flag-of-a-subquery-is-a-number}, and the cases after it.
 */
final class RetypedSubqueryValues extends Quirk {
  static final Quirk QUIRK = new RetypedSubqueryValues();

  private static final Set<String> RETYPED =
      Set.of("tinyint(1)", "tinytext", "text", "mediumtext", "tinyblob", "blob", "mediumblob");

  private RetypedSubqueryValues() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    Sources before = context.sources(original);
    Sources after = context.sources(finished);
    List<Item> items =
        finished.root() instanceof Project list ? new ArrayList<>(list.items()) : List.of();
    boolean changed = false;
    for (int i = 0; i < original.root().output().size(); i++) {
      Expr was = before.behind(original.root().output().get(i));
      Expr now = after.behind(finished.root().output().get(i));
      if (was instanceof Subquery == now instanceof Subquery
          || !RETYPED.contains(context.types().of(was).name())) {
        continue;
      } else if (was instanceof Column || items.isEmpty()) {
        throw new Declined("the type of a column depends on whether a subquery returns it");
      } else if (was instanceof Subquery && items.get(i).value() instanceof Column column) {
        Expr computed = context.call("IF", Literal.TRUE, column, Literal.NULL);
        items.set(i, context.item(items.get(i).column().name(), computed));
        changed = true;
      }
    }
    return changed
        ? new Plan(new Project(finished.root().input(), items), finished.bodies())
        : finished;
  }
}

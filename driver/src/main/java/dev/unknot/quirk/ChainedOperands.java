package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.sql.Declined;
import java.util.ArrayList;
import java.util.List;

/**
 * MySQL plans the join of a set twice, and keeps the equal columns that it swapped the first time.
 * Under {@code b.x = a.x AND b.y = a.x + 1} it may then look b up by a column of b.
 *
 * <p>Evidence: {@code set-joined-by-a-column-and-its-successor}.
 */
final class ChainedOperands extends Quirk {
  static final Quirk QUIRK = new ChainedOperands();

  private ChainedOperands() {
    super(Product.MYSQL);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return transformSubqueries(
        finished,
        set -> {
          if (!set.operands().isEmpty() && Rels.contains(set.plan(), ChainedOperands::isChained)) {
            throw new Declined("the database could look up a set's table by a column of its own");
          }
          return set;
        });
  }

  private static boolean isChained(Rel rel) {
    List<Expr> plain = new ArrayList<>();
    List<Expr> computed = new ArrayList<>();
    for (Expr test : Lists.filter(Region.of(rel).conjuncts(), Exprs::equates)) {
      List<Expr> columns = Lists.filter(test.operands(), Column.class::isInstance);
      if (!columns.isEmpty() && !test.free().intersects(rel.free())) {
        (columns.size() > 1 ? plain : computed)
            .addAll(
                Lists.filter(
                    test.operands(), side -> columns.size() > 1 || !columns.contains(side)));
      }
    }
    return Columns.readBy(computed).intersects(Columns.readBy(plain));
  }
}

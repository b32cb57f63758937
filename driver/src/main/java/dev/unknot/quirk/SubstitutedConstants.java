package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Given {@code price = 1.10}, MySQL puts that constant in the place of the column in the other
 * conditions, even in those that read it as a text and so see its zeros.
 *
 * <p>Evidence: {@code length-of-a-fixed-decimal}.
 */
final class SubstitutedConstants extends Quirk {
  static final Quirk QUIRK = new SubstitutedConstants();

  private SubstitutedConstants() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    if (!(rel instanceof Filter)) {
      return null;
    }
    List<Expr> terms = Region.of(rel).conjuncts();
    for (Expr term : Lists.filter(terms, each -> Exprs.equates(each) && each.free().size() == 1)) {
      for (Expr side : term.operands()) {
        if (side instanceof Column column
            && column.type().family() == Family.DECIMAL
            && Exprs.contains(terms, part -> readsAsText(part, column, context.types()))) {
          return "the database would read a constant as a text in the place of an equal decimal";
        }
      }
    }
    return null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean readsAsText(Expr part, Column column, Types types) {
    return part instanceof Call call
        && call.operands().contains(column)
        && (Types.isText(types.of(call)) || call.op().name().matches("LIKE|.*LENGTH"));
  }
}

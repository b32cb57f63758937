package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * To compare a text with a date, MySQL cuts it to that date's precision. It does not for the text
 * of a subquery, and misreads that of NULLIF. So neither may become a column, nor take one's place.
 *
 * <p>Evidence: {@code text-of-a-subquery-against-a-date}, and the case after it.
 */
final class TextsAsDates extends Quirk {
  static final Quirk QUIRK = new TextsAsDates();

  private static final Set<Family> DATES =
      Set.of(Family.DATE, Family.TIMESTAMP, Family.TIMESTAMP_TZ);

  private TextsAsDates() {
    super(Product.MYSQL);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    return uncutTexts(original, context.types()) != uncutTexts(rewrite, context.types())
        ? "a text would be read as a date in another way if it were moved"
        : null;
  }

  private static int uncutTexts(Plan plan, Types types) {
    List<Expr> found = new ArrayList<>();
    plan.trees()
        .forEach(
            tree ->
                Rels.forEach(
                    tree, rel -> rel.expressions().forEach(value -> collect(value, types, found))));
    return found.size();
  }

  private static void collect(Expr value, Types types, List<Expr> found) {
    List<Expr> operands = value.operands();
    if (Types.isComparison(value)
        && Lists.any(operands, operand -> DATES.contains(types.of(operand).family()))) {
      found.addAll(Lists.filter(operands, operand -> isUncut(operand, types)));
    }
    operands.forEach(operand -> collect(operand, types, found));
  }

  private static boolean isUncut(Expr value, Types types) {
    return Types.isText(types.of(value))
        && (value instanceof Subquery
            || (value instanceof Call call && call.op().name().equals("NULLIF")));
  }
}

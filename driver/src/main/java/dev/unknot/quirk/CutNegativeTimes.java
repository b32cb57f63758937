package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Types;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB leave no room for the minus of a negative time when they store its formatted
 * text, and so cut the last character. Only the long forms of the hour have room to spare.
 *
 * <p>Evidence: {@code format-of-a-negative-time}, and the case after it.
 */
final class CutNegativeTimes extends Quirk {
  static final Quirk QUIRK = new CutNegativeTimes();

  private static final Set<String> FORMATTING = Set.of("TIME_FORMAT", "DATE_FORMAT");

  private CutNegativeTimes() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Plan original, Plan rewrite, Context context) {
    Predicate<Expr> isCut = value -> isCutWhenStored(value, context.types());
    return NewlyStored.any(original, rewrite, isCut)
            || contains(rewrite, rel -> rel instanceof Order && Lists.any(rel.expressions(), isCut))
        ? "the text of a negative time could be stored in too few characters"
        : null;
  }

  @Override
  boolean isCutWhenStored(Expr value, Types types) {
    return Exprs.contains(
        value,
        part -> part instanceof Call call && formatsTime(call, types) && !hasRoom(call.operand(1)));
  }

  private static boolean formatsTime(Call call, Types types) {
    if (call.operands().size() < 2 || !FORMATTING.contains(call.op().name())) {
      return false;
    }
    SqlType from = types.of(call.operand(0));
    return from.family() == Family.TIME
        || (call.op().name().equals("TIME_FORMAT") && !Types.isTemporal(from));
  }

  private static boolean hasRoom(Expr format) {
    return format instanceof Literal literal
        && (literal.text().contains("%H") || literal.text().contains("%k"));
  }
}

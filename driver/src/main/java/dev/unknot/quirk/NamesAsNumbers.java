package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import java.util.Set;

/**
 * Where a number or a time is wanted, MySQL and MariaDB take the position of an ENUM or SET that is
 * a column, and the name of one that a subquery, a MIN or a MAX returns. They also give the result
 * other digits. So such a value may only be read as a text.
 *
 * <p>Evidence: {@code number-of-the-last-name}, and the case after it.
 */
final class NamesAsNumbers extends Quirk {
  static final Quirk QUIRK = new NamesAsNumbers();

  private static final Set<String> OF_TEXTS =
      Set.of(
          ("COALESCE IFNULL NULLIF ISNULL MIN MAX COUNT GROUP_CONCAT CONCAT CONCAT_WS UPPER LOWER TRIM"
                  + " REPLACE LENGTH CHAR_LENGTH FIND_IN_SET FIRST_VALUE LAST_VALUE")
              .split(" "));
  private static final Set<String> FIRST_OF_TEXT =
      Set.of("LEFT RIGHT SUBSTR SUBSTRING SUBSTRING_INDEX LAG LEAD".split(" "));

  private NamesAsNumbers() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    Types types = context.types();
    if (ReturnedValues.anyIsRead(
        original,
        context,
        type -> type.is(Mark.ENUMERATED),
        (call, operand) -> !readsText(call, operand, types))) {
      throw new Declined("it calculates with the ENUM or SET of a subquery or an aggregate");
    }
    return finished;
  }

  private static boolean readsText(Call call, Expr operand, Types types) {
    if (Types.isComparison(call)) {
      // The binder has spelt out the name that a subquery returns, which then compares as before.
      return !Types.isPlaceBound(types.of(operand))
          || !Lists.any(call.operands(), other -> Types.isNumber(types.of(other)));
    }
    return switch (call.kind()) {
      case CASE, SIMPLE_CASE, LIKE, COLLATE, ROW, FILTER, OVER -> true;
      case CAST -> call.op().castTarget().equals("CHAR");
      case FUNCTION, KEYWORD_FUNCTION ->
          OF_TEXTS.contains(call.op().name())
              || call.op().promises(Promise.EMBEDS)
              || (operand.equals(call.operand(0))
                  ? FIRST_OF_TEXT.contains(call.op().name())
                  : call.op().name().equals("IF"));
      default -> false;
    };
  }
}

package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB compute what they look up in an index without the checks of {@code sql_mode}.
 * The 30th of February is then a date, and bad bytes are a text, where otherwise they are NULL.
 *
 * <p>Evidence: {@code bad-date-beside-a-bound}, and the cases after it.
 */
final class LenientLookups extends Quirk {
  static final Quirk QUIRK = new LenientLookups();

  private static final Pattern OF_DATES =
      Pattern.compile(
          "(?i)^(?!FROM_|SEC_|MAKE).*(DATE|TIMESTAMP|YEAR|QUARTER|MONTH|WEEK|DAY|EXTRACT)");

  private LenientLookups() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return (rel instanceof Filter || rel instanceof Join)
            && Exprs.contains(rel.expressions(), part -> mayBeLookedUp(part, context.types()))
        ? "it converts a value to a date or a text, which is checked only outside an index lookup"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean mayBeLookedUp(Expr part, Types types) {
    if (part instanceof Subquery bound) {
      return bound.kind() == SubqueryKind.SCALAR
          && reaches(bound.plan(), rel -> anyConverts(rel.expressions(), types));
    }
    return Exprs.equates(part)
        && Lists.all(part.operands(), side -> !side.free().isEmpty())
        && anyConverts(part.operands(), types);
  }

  private static boolean anyConverts(List<Expr> values, Types types) {
    return Exprs.contains(values, value -> converts(value, types));
  }

  private static boolean converts(Expr value, Types types) {
    if (!(value instanceof Call call) || call.operands().isEmpty() || call.free().isEmpty()) {
      return false;
    }
    SqlType from = types.of(call.operand(0));
    boolean bytes = from.family() == Family.BINARY || from.name().startsWith("bit");
    boolean toDate = OF_DATES.matcher(call.op().name() + call.op().pieces()).find();
    return bytes
        ? call.kind() == Op.Kind.CAST
        : Types.isText(from)
            ? toDate || call.kind() == Op.Kind.ARITHMETIC
            : toDate && Types.isNumber(from);
  }
}

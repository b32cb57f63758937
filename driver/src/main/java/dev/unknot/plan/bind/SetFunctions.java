package dev.unknot.plan.bind;

import dev.unknot.dialect.Builtin;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Declined;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes the functions that give rows out of a select list, and into an {@link Expand} below it. */
final class SetFunctions {
  private final Context context;
  private final Map<Expr, Item> calls = new LinkedHashMap<>();

  SetFunctions(Context context) {
    this.context = context;
  }

  static boolean isCall(Expr value) {
    return value instanceof Call call && call.op().hasRole(Builtin.Role.TABLE);
  }

  /** The expression, with a column for each such call. */
  Expr extracted(Expr value) {
    if (!isCall(value)) {
      return Exprs.mapOperands(value, this::extracted);
    } else if (Exprs.contains(value.operands(), SetFunctions::isCall)) {
      throw new Declined("functions that give rows are nested");
    }
    return calls.computeIfAbsent(value, context::item).column();
  }

  /** The same for only those calls that have been extracted already. */
  Expr restated(Expr value) {
    Item known = calls.isEmpty() ? null : calls.get(value);
    return known != null
        ? known.column()
        : calls.isEmpty() ? value : Exprs.mapOperands(value, this::restated);
  }

  Rel over(Rel input) {
    List<Item> items = List.copyOf(calls.values());
    return items.isEmpty()
        ? input
        : new Expand(input, Item.values(items), Item.columns(items), Expand.Spelling.LISTED);
  }
}

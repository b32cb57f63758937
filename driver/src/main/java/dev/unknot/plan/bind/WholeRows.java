package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Builtin;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a table's name as the argument of a function that only counts its row, or prints it. */
final class WholeRows {
  private static final Set<String> PRINTERS =
      Set.of(
          "ROW_TO_JSON",
          "TO_JSON",
          "TO_JSONB",
          "JSON_AGG",
          "JSONB_AGG",
          "JSON_BUILD_OBJECT",
          "JSONB_BUILD_OBJECT");
  private static final Builtin RECORD =
      new Builtin(Builtin.Role.SCALAR, Builtin.Result.UNKNOWN, Set.of(Builtin.Promise.SAFE));

  private WholeRows() {}

  /** The value to pass for an argument; null if that is no whole row. */
  static @Nullable Expr argument(Node node, String function, Scope scope, Context context) {
    boolean counts = function.equals("COUNT");
    Name table =
        node instanceof Node.Star star
            ? star.table()
            : node instanceof Node.Reference reference && reference.parts().size() == 1
                ? reference.parts().get(0)
                : null;
    Scope home =
        table == null || !(counts || PRINTERS.contains(function)) ? null : scope.withTable(table);
    Scope.WholeRow row = table == null || home == null ? null : home.wholeRow(table);
    if (table == null
        || home == null
        || row == null
        || row.single()
        || (counts && home != scope)
        || (node instanceof Node.Reference && scope.mayKnow(table, true))) {
      return null;
    } else if (counts) {
      return row.present().equals(Literal.TRUE) ? Literal.ONE : row.present().operands().get(0);
    }
    Expr record = record(home.columnsOf(table), context);
    return row.present().equals(Literal.TRUE) ? record : Exprs.when(row.present(), record);
  }

  /** Only the row of a derived table has names for its fields. */
  private static Expr record(List<Scope.Entry> columns, Context context) {
    List<String> pieces = new ArrayList<>(List.of("(SELECT whole_row FROM (SELECT "));
    for (Scope.Entry column : columns) {
      if (column.name().isEmpty() || column.key().equals("whole_row")) {
        throw new Declined("a whole row has a column whose name is not known");
      }
      pieces.add(
          " AS "
              + context.dialect().quote(column.name().get().value())
              + (pieces.size() < columns.size() ? ", " : ") whole_row)"));
    }
    return new Call(
        new Op(Op.Kind.FUNCTION, Op.WHOLE_ROW, pieces, RECORD),
        Lists.map(columns, Scope.Entry::value));
  }
}

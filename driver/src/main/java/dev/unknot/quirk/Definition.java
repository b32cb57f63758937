package dev.unknot.quirk;

import dev.unknot.plan.Column;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import org.jspecify.annotations.Nullable;

/** What a column of a derived table, a view or a CTE stands for once that is merged. */
record Definition(Expr value, Rel rows) {
  static @Nullable Definition of(Column column, Rel table) {
    if (table instanceof Project) {
      int position = table.defined().indexOf(column);
      return position < 0 ? null : new Definition(table.expressions().get(position), table.input());
    } else if (table instanceof CteScan scan && !scan.cte().isRecursive()) {
      return new Definition(
          scan.sources().get(scan.defined().indexOf(column)), scan.cte().definition());
    } else if (table instanceof Scan scan) {
      Rel view = scan.source().view();
      int position = view == null ? -1 : scan.table().fields().indexOf(Scan.field(column));
      return view == null || position >= view.output().size()
          ? null
          : new Definition(view.output().get(position), view);
    }
    return null;
  }
}

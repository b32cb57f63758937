package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Mark;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.rule.Tables;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB find the MIN or MAX of an ENUM or a SET by name if they read the rows, and by
 * position if they take it from an index.
 *
 * <p>Evidence: {@code extremes-of-an-indexed-enum}, and the cases after it.
 */
final class ExtremesByPosition extends Quirk {
  static final Quirk QUIRK = new ExtremesByPosition();

  private ExtremesByPosition() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return rel instanceof Aggregate
            && Lists.any(rel.expressions(), value -> mayComeFromIndex(value, rel.input()))
        ? "the MIN or MAX of an ENUM or a SET depends on whether an index is used"
        : null;
  }

  private static boolean mayComeFromIndex(Expr value, Rel input) {
    if (!(value instanceof Call call && call.op().isExtreme())
        || !(call.operand(0) instanceof Column operand && operand.type().is(Mark.ENUMERATED))) {
      return false;
    }
    Tables tables = Tables.of(input);
    return tables.resolve(operand) instanceof Column column
        && !Lists.any(tables.all(), table -> holdsUnindexed(table, column));
  }

  private static boolean holdsUnindexed(Rel table, Column column) {
    if (!(table instanceof Scan scan && scan.columns().contains(column))
        || scan.table().kind() != Table.Kind.STORED) {
      return false;
    }
    int position = scan.table().fields().indexOf(Scan.field(column));
    return !Lists.any(scan.table().indexes(), index -> index.fields().contains(position));
  }
}

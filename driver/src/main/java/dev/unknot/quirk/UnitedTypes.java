package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB move a condition into the branches of a set operation, unless one has a
 * subquery. There a number or a time is compared as such, though the union makes it a text. So the
 * answer depends on where the condition stands.
 *
 * <p>Evidence: {@code filter-on-a-union-of-texts-and-numbers}, and the case after it.
 */
final class UnitedTypes extends Quirk {
  static final Quirk QUIRK = new UnitedTypes();

  private UnitedTypes() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return (rel instanceof Filter || rel instanceof Join)
            && Lists.any(Columns.readBy(rel.expressions()), column -> isMixed(column, rel))
        ? "it tests a column of a union that is a text in only some branches"
        : null;
  }

  private static boolean isMixed(Column column, Rel rows) {
    if (!rows.columns().contains(column) || column.type().family() == Family.INTEGER) {
      return false;
    }
    Definition definition = Definition.of(column, rows);
    int position = rows.defined().indexOf(column);
    if (definition != null) {
      return Lists.any(definition.value().free(), source -> isMixed(source, definition.rows()));
    } else if (position < 0) {
      return Lists.any(rows.inputs(), input -> isMixed(column, input));
    } else if (rows instanceof SetOp) {
      List<SqlType> types =
          Lists.map(rows.inputs(), branch -> branch.output().get(position).type());
      return (Lists.any(types, Types::isText)
              && Lists.any(types, type -> Types.isNumber(type) || Types.isTemporal(type)))
          || Lists.any(rows.inputs(), branch -> isMixed(branch.output().get(position), branch));
    }
    return rows instanceof Aggregate
        && rows.expressions().get(position) instanceof Column key
        && isMixed(key, rows.input());
  }
}

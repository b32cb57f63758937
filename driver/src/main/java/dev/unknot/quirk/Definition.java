package dev.unknot.quirk;

import dev.unknot.plan.Column;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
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

  /** Whether a value is the same in every row, once derived tables and views are merged. */
  static boolean isConstant(Expr value, Rel rows) {
    Region region = Region.of(rows);
    return Lists.all(
        region.resolve(value).free(),
        column ->
            Lists.all(
                region.leaves(),
                leaf -> !leaf.columns().contains(column) || isConstantIn(leaf, column)));
  }

  private static boolean isConstantIn(Rel leaf, Column column) {
    Definition definition = of(column, leaf);
    if (definition != null) {
      return isConstant(definition.value(), definition.rows());
    }
    return merges(leaf)
        && Lists.any(
            leaf.inputs(), input -> input.columns().contains(column) && isConstant(column, input));
  }

  /** Whether a value is NULL if the columns of its tables are, once all is merged. */
  static boolean isStrict(Expr value, Rel rows) {
    Region region = Region.of(rows);
    return Lists.any(
        Nulls.strictIn(region.resolve(value)),
        column ->
            Lists.any(
                region.leaves(),
                leaf -> leaf.columns().contains(column) && isStrictIn(leaf, column)));
  }

  private static boolean isStrictIn(Rel leaf, Column column) {
    Definition definition = of(column, leaf);
    if (definition != null) {
      return isStrict(definition.value(), definition.rows());
    }
    return !merges(leaf)
        || Lists.any(
            leaf.inputs(), input -> input.columns().contains(column) && isStrict(column, input));
  }

  private static boolean merges(Rel leaf) {
    return leaf instanceof Join
        || (leaf instanceof Fence fence && fence.reason() != Fence.Reason.STORED);
  }
}

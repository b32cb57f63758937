package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;

/**
 * When MySQL or MariaDB merges {@code (SELECT 1 AS k FROM t)} into an outer join, it can misread
 * the constant where the table has no row. So such a table is stored.
 */
public final class FragileConstantColumns extends Quirk {
  public static final Quirk QUIRK = new FragileConstantColumns();

  private FragileConstantColumns() {
    super(Versions.all(Product.MYSQL), Versions.all(Product.MARIADB));
  }

  /**
   * A constant that a rule has made only marks a match, and is misread only where MySQL moves a
   * subquery's test of it into a derived table.
   *
   * <p>Evidence: {@code marker-of-a-match-in-a-subquery}.
   */
  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (!contains(finished, FragileConstantColumns::testsGroupsByComputedValue)) {
      return finished;
    }
    return transform(
        finished,
        rel ->
            rel instanceof Join join
                    && join.kind() == Join.Kind.LEFT
                    && !join.isDependent()
                    && Lists.any(
                        join.right().output(),
                        column -> Region.of(join.right()).resolve(column) instanceof Literal)
                ? join.with(
                    join.left(), new Fence(join.right(), Fence.Reason.STORED), join.expressions())
                : rel);
  }

  private static boolean testsGroupsByComputedValue(Rel rel) {
    return (rel instanceof Filter || rel instanceof Join)
        && Lists.any(
            Columns.readBy(rel.expressions()).within(rel.free()), column -> column.origin() == null)
        && Lists.any(
            rel.inputs(), input -> Rels.contains(input, FragileConstantColumns::mayBeStored));
  }

  private static boolean mayBeStored(Rel table) {
    return table instanceof Scan scan
        ? scan.source().view() != null
        : table instanceof Project ? Rels.hasSubquery(table) : !table.defined().isEmpty();
  }

  /**
   * Whether the optional side of a join must not be merged into it.
   *
   * <p>Evidence: {@code constant-subquery-of-a-missing-row}.
   */
  public static boolean mustBeStored(Rel side, Plan plan, Context context) {
    return context.has(QUIRK)
        && Lists.any(
            side.output(),
            column ->
                Region.of(side).resolve(column) instanceof Literal
                    ? !context.isMadeByRules(column)
                    : isConstant(column, side) && contains(plan, rel -> uses(rel, column, plan)));
  }

  /** Storing can change a type, so a value that is only shown is left where it is. */
  private static boolean uses(Rel reader, Column column, Plan plan) {
    boolean handsOn =
        reader instanceof Project && (reader == plan.root() || reader.columns().contains(column));
    return Lists.any(
        reader.expressions(),
        value -> value.free().contains(column) && !(handsOn && value.equals(column)));
  }

  /** Whether a value is the same in every row, once derived tables and views are merged. */
  private static boolean isConstant(Expr value, Rel rows) {
    Region region = Region.of(rows);
    return Lists.all(
        region.resolve(value).free(),
        column ->
            Lists.all(
                region.leaves(),
                leaf -> !leaf.columns().contains(column) || isConstantIn(leaf, column)));
  }

  private static boolean isConstantIn(Rel leaf, Column column) {
    if (leaf instanceof Project) {
      return isConstant(leaf.expressions().get(leaf.defined().indexOf(column)), leaf.input());
    } else if (leaf instanceof Scan scan) {
      Rel view = scan.source().view();
      int position = scan.table().fields().indexOf(Scan.field(column));
      return view != null
          && position < view.output().size()
          && isConstant(view.output().get(position), view);
    }
    return false;
  }
}

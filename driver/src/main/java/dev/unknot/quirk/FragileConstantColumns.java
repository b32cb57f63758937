package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * When MySQL or MariaDB merges {@code (SELECT 1 AS k FROM t)} into an outer join, it can misread
 * the constant where the table has no row, and likewise a COALESCE or any other value that is not
 * NULL for NULLs. So such a table is stored.
 */
public final class FragileConstantColumns extends Quirk {
  public static final Quirk QUIRK = new FragileConstantColumns();

  private FragileConstantColumns() {
    super(Product.MYSQL, Product.MARIADB);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    return transform(rewrite, rel -> stored(rel, rewrite, context));
  }

  /**
   * The writer does not store a LATERAL table, nor see the joins of a view that is called by its
   * name. A view that is spelt out stays so once it has changed; any other is stored whole.
   *
   * <p>Evidence: {@code constant-of-a-missing-row-in-a-view}, and the cases after it.
   */
  private static Rel stored(Rel rel, Plan plan, Context context) {
    if (rel instanceof Join join && join.kind() == Join.Kind.LEFT) {
      return Lists.any(
              join.right().output(),
              column -> !context.isMark(column) && isMisread(column, join.right(), plan))
          ? withStoredSide(join)
          : rel;
    }
    return rel instanceof Scan
            && Lists.any(rel.output(), column -> isMisreadInView(column, rel, plan))
        ? new Fence(rel, Fence.Reason.STORED)
        : rel;
  }

  private static boolean isMisreadInView(Column column, Rel view, Plan plan) {
    return (readsOptional(column, view, Definition::isConstant) && isUsed(column, plan))
        || (readsOptional(column, view, (value, side) -> !Definition.isStrict(value, side))
            && isReadWithoutJoin(column, plan));
  }

  private static boolean readsOptional(Column column, Rel rel, BiPredicate<Column, Rel> test) {
    if (!rel.columns().contains(column)) {
      return false;
    } else if (rel instanceof Join join
        && join.kind() == Join.Kind.LEFT
        && join.right().columns().contains(column)
        && test.test(column, join.right())) {
      return true;
    }
    Definition definition = Definition.of(column, rel);
    return definition == null
        ? Lists.any(rel.inputs(), input -> readsOptional(column, input, test))
        : Lists.any(
            definition.value().free(), source -> readsOptional(source, definition.rows(), test));
  }

  static Rel withStoredSide(Join join) {
    return join.with(join.left(), new Fence(join.right(), Fence.Reason.STORED), join.expressions());
  }

  /**
   * Whether the optional side of a join must not be merged into it. The mark that a rule gives a
   * found row is misread only by a subquery, which is then run before the join.
   *
   * <p>Evidence: {@code constant-subquery-of-a-missing-row}, {@code found-row-read-by-a-subquery}.
   */
  public static boolean mustBeStored(Rel side, Plan plan, Context context) {
    return context.has(QUIRK)
        && Lists.any(
            side.output(),
            column ->
                context.isMark(column)
                    ? Dependents.enterSubquery(column, plan)
                    : (Region.of(side).resolve(column) instanceof Literal
                            && !context.isMadeByRules(column))
                        || isMisread(column, side, plan));
  }

  private static boolean isMisread(Column column, Rel side, Plan plan) {
    return Definition.isConstant(column, side)
        ? isUsed(column, plan)
        : isSought(column, side, plan)
            || (!Definition.isStrict(column, side) && isReadWithoutJoin(column, plan));
  }

  /**
   * A condition that the database pushes down gets the bare expression, and so do MariaDB's MIN and
   * MAX.
   *
   * <p>Evidence: {@code default-of-a-missing-row-as-a-tested-key}, and the cases after it.
   */
  private static boolean isReadWithoutJoin(Column column, Plan plan) {
    return Dependents.areTestedAboveBlock(column, plan) || Dependents.enterExtreme(column, plan);
  }

  /**
   * Before IN or ANY, a value that is never NULL in its own table is read as if it had a row.
   *
   * <p>Evidence: {@code default-of-a-missing-row-before-in}.
   */
  private static boolean isSought(Column column, Rel side, Plan plan) {
    return !(Region.of(side).resolve(column) instanceof Column)
        && contains(
            plan,
            reader ->
                Lists.any(
                    Exprs.subqueries(reader.expressions()),
                    test -> test.operands().contains(column)));
  }

  /** Storing can change a type, so a value that is only shown is left where it is. */
  private static boolean isUsed(Column column, Plan plan) {
    return Lists.any(plan.bodies().values(), body -> body.columns().contains(column))
        || contains(plan, reader -> uses(reader, column, plan));
  }

  private static boolean uses(Rel reader, Column column, Plan plan) {
    List<Expr> values = reader.expressions();
    for (int i = 0; i < values.size(); i++) {
      if (reader instanceof Project && values.get(i).equals(column)) {
        Column alias = reader.defined().get(i);
        if (!alias.equals(column) && isUsed(alias, plan)) {
          return true;
        }
      } else if (values.get(i).free().contains(column)) {
        return true;
      }
    }
    return Lists.any(Exprs.subqueries(values), set -> set.plan().columns().contains(column));
  }
}

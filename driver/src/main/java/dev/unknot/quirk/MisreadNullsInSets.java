package dev.unknot.quirk;

import dev.unknot.catalog.Table;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a column of EXCEPT or INTERSECT is NOT NULL in one branch, MySQL takes a NULL in another
 * for the value before it. So the column is made to look nullable.
 *
 * <p>Evidence: {@code null-under-except}.
 */
public final class MisreadNullsInSets extends Quirk {
  public static final Quirk QUIRK = new MisreadNullsInSets();

  private MisreadNullsInSets() {
    super(Product.MYSQL);
  }

  /** The branch, with columns that the database takes as nullable wherever another's are. */
  public static Rel nullable(Rel branch, SetOp setOp, Context context) {
    if (setOp.isUnion() || !context.has(QUIRK)) {
      return branch;
    }
    List<Expr> values = new ArrayList<>(branch.output());
    for (int i = 0; i < values.size(); i++) {
      int position = i;
      boolean meetsNull =
          Lists.any(
              setOp.inputs(),
              other ->
                  other != branch
                      && !context.nulls().neverNull(other).contains(other.output().get(position)));
      Table.Field field = branch.output().get(i).origin();
      boolean decides = branch == setOp.input() || setOp.operator().startsWith("INTERSECT");
      if (meetsNull && decides && (field == null || field.notNull())) {
        values.set(i, Exprs.when(Literal.TRUE, values.get(i)));
      }
    }
    return values.equals(branch.output())
        ? branch
        : new Project(branch, Lists.map(values, context::item));
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import java.util.ArrayList;
import java.util.List;

/**
 * SQLite does not see the rowid of a table within a join in parentheses, which three tables and an
 * outer join can call for. There, a table whose rowid is read becomes a derived table that lists
 * it.
 *
 * <p>Evidence: {@code rowid-in-a-nested-join}.
 */
final class RowidsInParentheses extends Quirk {
  static final Quirk QUIRK = new RowidsInParentheses();

  private RowidsInParentheses() {
    super(Product.SQLITE);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    List<Expr> values = new ArrayList<>();
    finished.trees().forEach(tree -> Rels.forEach(tree, rel -> values.addAll(rel.expressions())));
    Columns read = Columns.readBy(values);
    return transform(finished, rel -> mayNest(rel) ? listing(rel, read) : rel);
  }

  private static boolean mayNest(Rel rel) {
    if (!(rel instanceof Join)) {
      return false;
    }
    List<Join> joins = new ArrayList<>();
    collect(rel, joins);
    return joins.size() > 1 && Lists.any(joins, join -> join.kind() != Join.Kind.INNER);
  }

  private static void collect(Rel rel, List<Join> joins) {
    if (rel instanceof Join join) {
      joins.add(join);
    }
    if (merges(rel)) {
      rel.inputs().forEach(input -> collect(input, joins));
    }
  }

  private static Rel listing(Rel rel, Columns read) {
    if (rel instanceof Scan
        && Lists.any(
            rel.output(), column -> Scan.field(column).hidden() && read.contains(column))) {
      return new Fence(rel);
    }
    return merges(rel) ? rel.mapInputs(input -> listing(input, read)) : rel;
  }

  private static boolean merges(Rel rel) {
    return rel instanceof Join || rel instanceof Filter || rel instanceof Project;
  }
}

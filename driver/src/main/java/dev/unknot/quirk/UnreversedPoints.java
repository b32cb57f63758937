package dev.unknot.quirk;

import dev.unknot.catalog.Table;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * For {@code k IN (1, 3) ORDER BY k DESC, id DESC LIMIT 4}, MySQL walks the index of k backwards
 * and yet reads the rows of each value forwards. So the id is hidden from the index. A bound on the
 * id would mend it too, but is dropped where every value of its type meets it.
 *
 * <p>Evidence: {@code listed-values-descending}.
 */
final class UnreversedPoints extends Quirk {
  static final Quirk QUIRK = new UnreversedPoints();

  private UnreversedPoints() {
    super(Product.MYSQL);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    // Max rows can put a limit on any sort.
    return transform(rewrite, rel -> rel instanceof Order order ? sortedAnew(order, context) : rel);
  }

  private static Rel sortedAnew(Order order, Context context) {
    List<Expr> keys = order.keys();
    for (int i = 1; i < keys.size() && keys.get(i - 1) instanceof Column key; i++) {
      if (order.directions().get(i).contains("DESC")
          && keys.get(i) instanceof Column id
          && Rels.contains(order, rel -> rel instanceof Scan scan && extendsIndex(id, key, scan))
          && mayBeHeldToPoints(key, id, order.input())) {
        if (Types.isPlaceBound(id.type())) {
          throw new Declined("the database could sort the rows of a listed value the wrong way");
        }
        List<Expr> hidden = new ArrayList<>(order.expressions());
        hidden.set(i, context.call("COALESCE", id, id));
        return order.with(order.inputs(), hidden, order.defined());
      }
    }
    return order;
  }

  /** InnoDB appends the primary key to every index that lacks it. */
  private static boolean extendsIndex(Column id, Column key, Scan scan) {
    List<Table.Index> indexes = scan.table().indexes();
    return Lists.any(indexes, index -> index.unique() && holds(scan, index, id))
        && Lists.any(indexes, index -> holds(scan, index, key) && !holds(scan, index, id));
  }

  private static boolean holds(Scan scan, Table.Index index, Column column) {
    return Lists.any(index.fields(), at -> scan.table().fields().get(at) == column.origin());
  }

  private static boolean isSameField(Column first, Column second) {
    return first.equals(second) || (first.origin() != null && first.origin() == second.origin());
  }

  /** A list or an OR can name single values, and two bounds can meet. One equality is a lookup. */
  private static boolean mayBeHeldToPoints(Column key, Column id, Rel rows) {
    List<Expr> tests = new ArrayList<>();
    Rels.forEach(
        rows,
        rel -> {
          if (rel instanceof Filter || rel instanceof Join) {
            tests.addAll(Exprs.conjuncts(rel.expressions()));
          }
        });
    Set<Column> equal = equatedWith(key, tests);
    List<Expr> ranges =
        Lists.filter(
            tests, test -> test instanceof Call && reads(test, equal) && !reads(test, Set.of(id)));
    return Lists.any(ranges, UnreversedPoints::mayList)
        || Lists.filter(ranges, UnreversedPoints::includesItsBound).size() > 1;
  }

  private static Set<Column> equatedWith(Column key, List<Expr> tests) {
    List<Expr> joins =
        Lists.filter(
            tests,
            test -> Exprs.equates(test) && Lists.all(test.operands(), Column.class::isInstance));
    Set<Column> equal = new HashSet<>(Set.of(key));
    for (int known = 0; known < equal.size(); ) {
      known = equal.size();
      Lists.filter(joins, join -> reads(join, equal))
          .forEach(join -> join.free().forEach(equal::add));
    }
    return equal;
  }

  private static boolean reads(Expr test, Set<Column> columns) {
    return Lists.any(test.free(), read -> Lists.any(columns, other -> isSameField(read, other)));
  }

  private static boolean mayList(Expr test) {
    return Exprs.is(test, Op.Kind.NOT)
        ? !Exprs.is(test.operands().get(0), Op.Kind.IN_LIST)
        : Exprs.is(test, Op.Kind.IN_LIST) || !Types.isComparison(test);
  }

  private static boolean includesItsBound(Expr test) {
    return test instanceof Call call
        && (call.kind() == Op.Kind.BETWEEN || Set.of("<=", ">=").contains(call.op().name()));
  }
}

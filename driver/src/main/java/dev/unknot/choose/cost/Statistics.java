package dev.unknot.choose.cost;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op.Kind;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Distinct values and selectivities: the catalogue's figures, or guesses where it has none. */
public final class Statistics {
  private static final double UNKNOWN_ROWS = 1_000;
  private static final double NEAR_AN_END = 0.01;
  private static final double ONE_SIDED_RANGE = 0.33;
  private static final double TWO_SIDED_RANGE = 0.1;
  private static final double EQUALITY = 0.05;
  private static final double OTHER = 0.4;
  private static final double FLAG_VALUES = 3;

  private final Map<Table.Field, Table> tables = new IdentityHashMap<>();

  Statistics(Plan plan) {
    plan.trees().forEach(this::register);
  }

  private void register(Rel tree) {
    Rels.forEach(
        tree,
        rel -> {
          if (rel instanceof Scan scan) {
            scan.table().fields().forEach(field -> tables.put(field, scan.table()));
            Rel view = scan.source().view();
            if (view != null) {
              register(view);
            }
          }
        });
  }

  static double rows(Table table) {
    return table.rows() < 0 ? UNKNOWN_ROWS : Math.max(1, table.rows());
  }

  /** The distinct values of a column in its whole table; -1 if nothing is known. */
  public double distinctValues(Expr value) {
    Table.Field field = value instanceof Column column ? column.origin() : null;
    Table table = field == null ? null : tables.get(field);
    if (field == null || table == null) {
      return -1;
    }
    boolean flag =
        field.type().family() == SqlType.Family.BOOLEAN
            || (Types.isText(field.type()) && field.type().precision() == 1);
    double guess = flag ? FLAG_VALUES : -1;
    for (Table.Index index : table.indexes()) {
      if (!index.fields().isEmpty() && table.fields().get(index.fields().get(0)) == field) {
        if (index.unique() && index.fields().size() == 1) {
          return rows(table);
        }
        // People index columns that are selective.
        guess = flag ? guess : Math.max(1, rows(table) / (index.unique() ? 4 : 10));
      }
    }
    return field.distinctValues() > 0 ? field.distinctValues() : guess;
  }

  /** The groups that so many rows form. */
  public double groups(List<? extends Expr> keys, double rows) {
    double groups = 1;
    for (Expr key : keys) {
      boolean listed = Exprs.is(key, Kind.CASE) && Columns.readBy(Exprs.results(key)).isEmpty();
      double distinct =
          key.free().isEmpty()
              ? 1
              : listed ? key.operands().size() / 2.0 + 0.5 : distinctValues(key);
      groups *= distinct > 0 ? distinct : Math.pow(rows, 0.6);
    }
    return Math.max(Math.min(1, rows), Math.min(rows, groups));
  }

  double equality(Expr value) {
    double distinct = distinctValues(value);
    return distinct > 0 ? 1 / distinct : EQUALITY;
  }

  public double selectivity(List<? extends Expr> conjuncts) {
    double selectivity = 1;
    for (Expr conjunct : conjuncts) {
      selectivity *= selectivity(conjunct);
    }
    return selectivity;
  }

  public double selectivity(Expr condition) {
    if (!(condition instanceof Call call)) {
      return condition.equals(Literal.FALSE) ? 0 : OTHER;
    }
    return switch (call.kind()) {
      case AND -> selectivity(call.operands());
      case OR -> {
        double missed = 1;
        for (Expr term : call.operands()) {
          missed *= 1 - selectivity(term);
        }
        yield 1 - missed;
      }
      case NOT -> Math.max(0.05, 1 - selectivity(call.operand(0)));
      case COMPARE, SAME -> comparison(call);
      case BETWEEN, LIKE -> TWO_SIDED_RANGE;
      // It is as often a test for the usual state, such as "not deleted", as for a rare one.
      case IS_NULL -> OTHER;
      case IN_LIST -> Math.min(0.9, (call.operands().size() - 1) * equality(call.operand(0)));
      case IS_NOT_NULL -> 0.95;
      default -> OTHER;
    };
  }

  private double comparison(Call call) {
    if (call.kind() == Kind.COMPARE && !Exprs.isEquality(call)) {
      // A bound that is taken from a table's first few rows leaves about as few.
      boolean nearEnd =
          Lists.any(
              Exprs.subqueries(call.operands()),
              bound ->
                  !bound.isCorrelated()
                      && Rels.contains(
                          bound.plan(), rel -> rel instanceof Order order && order.dropsRows()));
      return call.op().name().equals("<>") ? 0.9 : nearEnd ? NEAR_AN_END : ONE_SIDED_RANGE;
    }
    double distinct = Math.max(distinctValues(call.operand(0)), distinctValues(call.operand(1)));
    boolean joins = Lists.all(call.operands(), operand -> !operand.free().isEmpty());
    return distinct > 0 ? 1 / distinct : joins ? unknownJoin(call) : EQUALITY;
  }

  /** Where no keys are declared, a join of two tables is taken to follow that of the smaller. */
  private double unknownJoin(Call equality) {
    Table left = tableOf(equality.operand(0));
    Table right = tableOf(equality.operand(1));
    if (left == null
        || right == null
        || left.identity().equals(right.identity())
        || !(left.indexes().isEmpty() && right.indexes().isEmpty())) {
      return EQUALITY / 5;
    }
    return 1 / Math.min(rows(left), rows(right));
  }

  private @Nullable Table tableOf(Expr value) {
    return value instanceof Column column && column.origin() != null
        ? tables.get(column.origin())
        : null;
  }
}

package dev.unknot.plan;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Which values cannot be NULL, and which conditions cannot be true of NULL. */
public final class Nulls {
  private final Map<Rel, Columns> known = new IdentityHashMap<>();

  /** The columns of a plan that are never NULL. */
  public Columns neverNull(Rel rel) {
    Columns columns = known.get(rel);
    if (columns == null) {
      columns = compute(rel);
      known.put(rel, columns);
    }
    return columns;
  }

  private Columns compute(Rel rel) {
    if (rel instanceof Scan) {
      return Columns.of(Lists.filter(rel.output(), column -> Scan.field(column).notNull()));
    } else if (rel instanceof Join join) {
      Columns left = join.kind() == Join.Kind.FULL ? Columns.NONE : neverNull(join.left());
      return join.isInner()
          ? left.plus(neverNull(join.right()))
              .plus(rejected(rel.expressions()).within(rel.columns()))
          : left;
    } else if (rel instanceof Filter) {
      return neverNull(rel.input()).plus(rejected(rel.expressions()).within(rel.columns()));
    } else if (rel instanceof Order
        || rel instanceof Fence
        || rel instanceof Window
        || rel instanceof Expand) {
      return neverNull(rel.input());
    } else if (rel instanceof Project
        || (rel instanceof Aggregate aggregate && !aggregate.hasGroupingSets())) {
      Columns below = neverNull(rel.input());
      List<Item> items = Item.zip(rel.defined(), rel.expressions());
      return Columns.of(Item.columns(Lists.filter(items, item -> neverNull(item.value(), below))));
    }
    return Columns.NONE;
  }

  /** Whether an expression has a value whenever the given columns do. */
  public static boolean neverNull(Expr expression, Columns present) {
    if (expression instanceof Literal literal) {
      return literal.isNumber() || literal.kind() == ConstantKind.BOOLEAN;
    } else if (expression instanceof Subquery subquery) {
      return subquery.kind() == SubqueryKind.EXISTS;
    }
    if (!(expression instanceof Call call)) {
      return present.contains(expression);
    }
    Builtin builtin = call.op().builtin();
    return switch (call.kind()) {
      case IS_NULL, IS_NOT_NULL, IS_TRUTH, SAME -> true;
      case FILTER -> neverNull(call.operand(0), present);
      case FUNCTION ->
          (builtin != null && builtin.result() == Builtin.Result.COUNT)
              || (call.op().name().equals("COALESCE")
                  && Lists.any(call.operands(), operand -> neverNull(operand, present)));
      default -> false;
    };
  }

  /** The columns that are not NULL wherever all conditions are true. */
  public static Columns rejected(List<? extends Expr> conditions) {
    List<Column> columns = new ArrayList<>();
    for (Expr condition : conditions) {
      columns.addAll(rejected(condition, true));
    }
    return Columns.of(columns);
  }

  /** The columns that are not NULL wherever the condition has this truth value. */
  private static Columns rejected(Expr condition, boolean truth) {
    if (condition instanceof Subquery subquery) {
      return truth && subquery.kind() == SubqueryKind.ANY && subquery.operands().size() == 1
          ? strictIn(subquery.operands().get(0))
          : Columns.NONE;
    }
    if (!(condition instanceof Call call)) {
      return strictIn(condition);
    }
    return switch (call.kind()) {
      case NOT -> rejected(call.operand(0), !truth);
      case AND, OR -> {
        boolean all = (call.kind() == Kind.AND) == truth;
        Columns result = rejected(call.operand(0), truth);
        for (int i = 1; i < call.operands().size() && (all || !result.isEmpty()); i++) {
          Columns next = rejected(call.operand(i), truth);
          result = !all ? result.within(next) : result.covers(next) ? result : result.plus(next);
        }
        yield result;
      }
      case IS_NULL, IS_NOT_NULL ->
          (call.kind() == Kind.IS_NOT_NULL) == truth ? strictIn(call.operand(0)) : Columns.NONE;
      case BETWEEN -> truth ? strictInAll(call.operands()) : strictIn(call.operand(0));
      default -> strictIn(call);
    };
  }

  /** The columns whose NULL makes the value NULL. */
  public static Columns strictIn(Expr value) {
    if (!(value instanceof Call call)) {
      return value instanceof Column ? value.free() : Columns.NONE;
    }
    return switch (call.kind()) {
      case COMPARE, ARITHMETIC, NEGATE, NOT, LIKE, COLLATE -> strictInAll(call.operands());
      case IN_LIST, BETWEEN -> strictIn(call.operand(0));
      case FUNCTION ->
          call.op().promises(Promise.STRICT) ? strictInAll(call.operands()) : Columns.NONE;
      default -> Columns.NONE;
    };
  }

  private static Columns strictInAll(List<Expr> values) {
    Columns columns = Columns.NONE;
    for (Expr value : values) {
      columns = columns.plus(strictIn(value));
    }
    return columns;
  }
}

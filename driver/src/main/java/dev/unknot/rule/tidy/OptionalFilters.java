package dev.unknot.rule.tidy;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Set;

/**
 * Settles the tests of whether a marker is NULL, for the executions in which the same markers are.
 *
 * <pre>
 * ? IS NULL OR a = ?   =&gt;  a = ?, or nothing
 * a = COALESCE(?, a)   =&gt;  a = ?, or a IS NOT NULL
 * </pre>
 */
public final class OptionalFilters extends NodeRule {
  public OptionalFilters() {
    super(
        "optional-filters",
        "optional filter",
        Stance.SURE,
        Trigger.of("or null", "coalesce", "ifnull"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Rel settled =
        node instanceof Filter
            ? node.mapExpressions(conjunct -> settled(conjunct, place.context()))
            : node;
    return settled == node ? List.of() : List.of(new Equivalent("settled", settled));
  }

  /** A condition that is true exactly where the given one is. */
  private static Expr settled(Expr condition, Context context) {
    if (!(condition instanceof Call call)) {
      return condition;
    } else if (call.kind() == Kind.IS_NULL || call.kind() == Kind.IS_NOT_NULL) {
      BoundValues.Kind kind = kind(call.operand(0), context);
      boolean holds = (kind == BoundValues.Kind.NULL) == (call.kind() == Kind.IS_NULL);
      return kind == BoundValues.Kind.UNKNOWN ? call : holds ? Literal.TRUE : Literal.FALSE;
    } else if (call.kind() != Kind.AND && call.kind() != Kind.OR) {
      return Exprs.isEquality(call) ? withoutDefault(call, context) : call;
    }
    List<Expr> terms = Lists.update(call.operands(), term -> settled(term, context));
    Literal decisive = call.kind() == Kind.OR ? Literal.TRUE : Literal.FALSE;
    if (terms == call.operands()) {
      return call;
    } else if (terms.contains(decisive)) {
      return Proofs.isDispensable(call, context) ? decisive : call;
    }
    List<Expr> open =
        Lists.filter(terms, term -> !term.equals(Literal.TRUE) && !term.equals(Literal.FALSE));
    return call.kind() == Kind.OR ? Exprs.or(open) : Exprs.and(open);
  }

  private static BoundValues.Kind kind(Expr value, Context context) {
    if (value instanceof Marker marker) {
      return context.assumptions().kind(marker);
    } else if (!Exprs.is(value, Kind.CAST)) {
      return BoundValues.Kind.UNKNOWN;
    }
    // A cast may refuse a value, or make it NULL. That is left for the database to find.
    BoundValues.Kind uncast = kind(value.operands().get(0), context);
    boolean kept = Types.isText(context.types().of(value)) && !context.has(Errors.LENIENT);
    return uncast == BoundValues.Kind.NULL || kept ? uncast : BoundValues.Kind.UNKNOWN;
  }

  private static Expr withoutDefault(Call equality, Context context) {
    for (int side = 0; side < 2; side++) {
      if (equality.operand(side) instanceof Column column
          && equality.operand(1 - side) instanceof Call other
          && Set.of("COALESCE", "IFNULL").contains(other.op().name())
          && other.operands().size() == 2
          && other.operand(0) instanceof Marker marker
          && other.operand(1).equals(column)) {
        // Otherwise the marker's type could convert the column, which then need not equal itself.
        boolean integers = column.type().family() == Family.INTEGER;
        BoundValues.Kind kind = context.assumptions().kind(marker);
        if (kind == BoundValues.Kind.NULL && integers) {
          return Exprs.isNotNull(column);
        } else if (kind == BoundValues.Kind.INTEGER && integers) {
          return Exprs.equal(column, marker);
        }
      }
    }
    return equality;
  }
}

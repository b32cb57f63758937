package dev.unknot.rule.tidy;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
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
import dev.unknot.plan.Nature;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Settles the tests of whether a marker is NULL, for the executions in which the same markers are.
 *
 * <pre>
 * ? IS NULL OR a = ?   =&gt;  a = ?, or nothing
 * a = COALESCE(?, a)   =&gt;  a = ?, or a IS NOT NULL
 * CASE WHEN ? IS NULL THEN p ELSE q END  =&gt;  p, or q
 * </pre>
 */
public final class OptionalFilters extends NodeRule {
  public OptionalFilters() {
    super(
        "optional-filters",
        "optional filter",
        Stance.SURE,
        Trigger.of("or null", "case null", "coalesce", "ifnull"));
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
    } else if (call.kind() == Kind.CASE) {
      Expr taken = takenArm(call, context);
      return taken != null
              && Lists.all(
                  Exprs.results(call), arm -> context.types().of(arm).family() == Family.BOOLEAN)
          ? settled(taken, context)
          : call;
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

  /** The result of a CASE with two arms, if the markers decide between them; else null. */
  private static @Nullable Expr takenArm(Call choice, Context context) {
    if (!choice.op().equals(Op.CASE) || choice.operands().size() != 3 || choice.hasSubquery()) {
      return null;
    }
    Expr test = settled(choice.operand(0), context);
    return test.equals(Literal.TRUE)
        ? choice.operand(1)
        : test.equals(Literal.FALSE) ? choice.operand(2) : null;
  }

  private static Expr withoutDefault(Call equality, Context context) {
    for (int side = 0; side < 2; side++) {
      if (equality.operand(side) instanceof Column column
          && equality.operand(1 - side) instanceof Call other) {
        List<Expr> choices = other.kind() == Kind.CASE ? Exprs.results(other) : other.operands();
        if (choices.size() == 2
            && choices.contains(column)
            && choices.get(1 - choices.indexOf(column)) instanceof Marker marker) {
          Expr taken = taken(other, marker, column, context);
          if (taken != null && leavesUnconverted(marker, column, context)) {
            return taken.equals(column) ? Exprs.isNotNull(column) : Exprs.equal(column, marker);
          }
        }
      }
    }
    return equality;
  }

  private static @Nullable Expr taken(Call choice, Marker marker, Column column, Context context) {
    if (!Set.of("COALESCE", "IFNULL").contains(choice.op().name())
        || !choice.operand(0).equals(marker)) {
      return takenArm(choice, context);
    }
    return context.assumptions().kind(marker) == BoundValues.Kind.NULL ? column : marker;
  }

  /** Otherwise the marker's type could convert the column, which then need not equal itself. */
  private static boolean leavesUnconverted(Marker marker, Column column, Context context) {
    BoundValues.Kind kind = context.assumptions().kind(marker);
    SqlType type = column.type();
    if (type.family() == Family.INTEGER) {
      return kind == BoundValues.Kind.NULL || kind == BoundValues.Kind.INTEGER;
    }
    return type.family() == Family.TEXT
        && column.origin() != null
        && !Types.isPlaceBound(type)
        && !context.types().hasOwnCollation(column)
        && (context.types().isIdentity(type) || !context.has(Meaning.TYPED_MARKERS))
        && (kind == BoundValues.Kind.NULL || context.assumptions().is(marker, Nature.TEXT));
  }
}

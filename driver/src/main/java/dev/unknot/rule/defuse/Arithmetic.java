package dev.unknot.rule.defuse;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Single operations on exact numbers, and casts to them: in a wider type, or behind a test of their
 * operands.
 */
final class Arithmetic {

  /** The statuses, as {@link dev.unknot.dialect.Dialect#raising} takes them. */
  private static final Literal DIVIDES_BY_ZERO = Literal.ZERO;

  private static final Literal OVERFLOWS = Literal.ONE;
  private static final Literal NO_NUMBER = Literal.of(2);

  private final Context context;
  private final Types types;

  Arithmetic(Context context) {
    this.context = context;
    this.types = context.types();
  }

  static boolean isOperation(Call call) {
    return call.kind() == Kind.ARITHMETIC
        || call.kind() == Kind.NEGATE
        || (call.kind() == Kind.FUNCTION && call.op().name().equals("ABS"));
  }

  /** The operation in a type that it cannot overflow; null if it would still fail. */
  @Nullable Expr widened(Call call) {
    if (!context.failures().failsItself(call)) {
      return call;
    } else if (context.has(Meaning.AFFINITY)) {
      Literal beyond = new Literal("9223372036854775808.0", ConstantKind.DECIMAL);
      return new Call(Op.GUARDED_CASE, Exprs.not(isLowestInteger(call.operand(0))), call, beyond);
    } else if (!isSignedInteger(types.of(call)) || divides(call)) {
      return null;
    }
    Dialect dialect = context.dialect();
    for (String type : List.of(dialect.bigIntegerType(), dialect.hugeIntegerType())) {
      List<Expr> operands = new ArrayList<>(call.operands());
      operands.set(0, new Call(Op.cast(type), operands.get(0)));
      Expr wide = new Call(call.op(), operands);
      if (!context.failures().canFail(wide)) {
        return wide;
      }
    }
    return null;
  }

  /** An operation that can fail, on operands that cannot, with the status of its own failure. */
  Defused guarded(Call call) {
    if (context.has(Meaning.AFFINITY)) {
      Expr fails = isLowestInteger(call.operand(0));
      return new Defused(
          new Call(Op.GUARDED_CASE, Exprs.not(fails), call), Exprs.when(fails, OVERFLOWS), null);
    } else if (call.kind() == Kind.CAST) {
      return cast(call);
    } else if (!Lists.all(call.operands(), operand -> Types.isExactNumber(types.of(operand)))) {
      return Defused.IMPOSSIBLE;
    } else if (divides(call)) {
      return quotient(call);
    }
    Expr wide = widened(call);
    return wide == null ? Defused.IMPOSSIBLE : ifFits(wide, types.of(call), call);
  }

  /** Where arithmetic overflows into floats, only ABS of this value fails. */
  private Expr isLowestInteger(Expr value) {
    Expr integer =
        Exprs.equal(context.call("TYPEOF", value), new Literal("'integer'", ConstantKind.STRING));
    return Exprs.and(List.of(integer, Exprs.compare(value, "<", Literal.of(-Long.MAX_VALUE))));
  }

  private Defused cast(Call call) {
    Expr operand = call.operand(0);
    List<String> test = context.dialect().spellsInteger();
    if (!isSignedInteger(types.of(call))) {
      return Defused.IMPOSSIBLE;
    } else if (types.of(operand).family() == SqlType.Family.INTEGER) {
      return ifFits(operand, types.of(call), call);
    } else if (types.of(operand).family() != SqlType.Family.TEXT || test.isEmpty()) {
      return Defused.IMPOSSIBLE;
    }
    Expr spelled = new Call(new Op(Kind.OPERATOR, Op.TEST, test, null), operand);
    Expr number = new Call(Op.GUARDED_CASE, spelled, new Call(Op.cast("NUMERIC"), operand));
    Expr fits = fits(number, types.of(call));
    Literal tooLong = context.has(Errors.FAILING_CONVERSIONS) ? NO_NUMBER : OVERFLOWS;
    return new Defused(
        new Call(Op.GUARDED_CASE, fits, call),
        Exprs.when(Exprs.not(spelled), NO_NUMBER, Exprs.not(fits), tooLong),
        null);
  }

  /** The comparison of a text with an integer, with the conversion that it implies spelled out. */
  Call withCasts(Call call) {
    List<SqlType> both = Lists.map(call.operands(), types::of);
    List<SqlType> integers = Lists.filter(both, Arithmetic::isSignedInteger);
    if (call.kind() != Kind.COMPARE
        || integers.size() != 1
        || !context.failures().failsItself(call)) {
      return call;
    }
    Op cast = Op.cast(Types.width(integers.get(0)) > Integer.SIZE ? "BIGINT" : "INTEGER");
    return (Call)
        Exprs.mapOperands(
            call,
            operand ->
                types.of(operand).family() == SqlType.Family.TEXT
                    ? new Call(cast, operand)
                    : operand);
  }

  /** A number that was computed in a wider type, as the integer that the original has. */
  Defused narrowed(Expr exact, SqlType type) {
    String name =
        switch (isSignedInteger(type) ? Types.width(type) : 0) {
          case Long.SIZE -> context.dialect().bigIntegerType();
          case Integer.SIZE -> context.has(Errors.LENIENT) ? null : "INTEGER";
          default -> null;
        };
    return name == null
        ? new Defused(null, null, exact)
        : ifFits(exact, type, new Call(Op.cast(name), exact));
  }

  private static Defused ifFits(Expr exact, SqlType type, Expr value) {
    Expr fits = fits(exact, type);
    return new Defused(
        new Call(Op.GUARDED_CASE, fits, value), Exprs.when(Exprs.not(fits), OVERFLOWS), exact);
  }

  private static Expr fits(Expr number, SqlType type) {
    return new Call(Op.BETWEEN, number, Literal.of(-largest(type) - 1), Literal.of(largest(type)));
  }

  private Defused quotient(Call call) {
    Expr left = call.operand(0);
    Expr right = call.operand(1);
    List<Expr> safe = new ArrayList<>(List.of(Exprs.compare(right, "<>", Literal.ZERO)));
    Expr byZero = Exprs.and(List.of(Exprs.equal(right, Literal.ZERO), Exprs.isNotNull(left)));
    List<Expr> statuses = new ArrayList<>(List.of(byZero, DIVIDES_BY_ZERO));
    if (context.failures().quotientMayOverflow(call)) {
      Expr lowest = Exprs.compare(left, "<", Literal.of(-largest(types.of(call))));
      Expr overflows = Exprs.and(List.of(Exprs.equal(right, Literal.of(-1)), lowest));
      safe.add(Exprs.not(overflows));
      statuses.addAll(List.of(overflows, OVERFLOWS));
    }
    return new Defused(
        new Call(Op.GUARDED_CASE, Exprs.and(safe), call), new Call(Op.CASE, statuses), null);
  }

  private static boolean divides(Call call) {
    return call.op().name().equals("/") || call.op().name().equals("%");
  }

  private static boolean isSignedInteger(SqlType type) {
    return type.family() == SqlType.Family.INTEGER && !Types.isUnsigned(type);
  }

  private static long largest(SqlType type) {
    return -1L >>> (Long.SIZE + 1 - Types.width(type));
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Trait;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets an aggregate whose arithmetic can fail run on any rows. A row that would overflow or divide
 * by zero is left out and noted, and the error is raised only where that group's value is read.
 *
 * <pre>
 * SUM(a / b)  =&gt;  CASE WHEN [fails unless MAX(status) is 0] THEN SUM(a / b where status is 0) END
 * </pre>
 */
final class DeferredErrors {
  private static final Literal OVERFLOWS = Literal.of(1);
  private static final Literal DIVIDES_BY_ZERO = Literal.of(2);

  private final Context context;

  private DeferredErrors(Context context) {
    this.context = context;
  }

  /** The probe of a scalar aggregate, with a plan that cannot fail; null if there is none. */
  static @Nullable Probe apply(Probe probe, Rel plan, Context context) {
    if (context.has(Trait.LENIENT) || context.failures().canFail(plan.input())) {
      return null;
    }
    DeferredErrors rule = new DeferredErrors(context);
    List<Item> calls = new ArrayList<>();
    List<Expr> raises = new ArrayList<>();
    for (Item call : ((Aggregate) plan).calls()) {
      Call function = Exprs.function(call.value());
      List<Expr> filter =
          call.value() == function ? List.of() : List.of(call.value().operands().get(1));
      List<Expr> checks = new ArrayList<>();
      if (!context.failures().canFail(call.value())) {
        calls.add(call);
      } else if (function.operands().size() == 1
          && function.op().promises(Promise.SKIPS_NULLS)
          && rule.check(function.operand(0), checks)) {
        Expr status = new Call(Op.GUARDED_CASE, Lists.concat(checks, List.of(Literal.ZERO)));
        Expr argument =
            new Call(Op.GUARDED_CASE, Exprs.equal(status, Literal.ZERO), function.operand(0));
        Item worst = context.item("status", context.filtered(context.call("MAX", status), filter));
        calls.addAll(
            List.of(
                new Item(
                    call.column(), context.filtered(new Call(function.op(), argument), filter)),
                worst));
        raises.add(raise(worst.column()));
      } else {
        return null;
      }
    }
    Rel safe = new Aggregate(plan.input(), List.of(), calls);
    return context.failures().canFail(safe) || raises.isEmpty()
        ? null
        : new Probe(probe.use(), safe, Exprs.when(Exprs.and(raises), probe.value()), false, false);
  }

  /** Adds pairs of test and status, such that each test is safe once those before it are false. */
  private boolean check(Expr value, List<Expr> checks) {
    if (!context.failures().canFail(value)) {
      return true;
    }
    if (!(value instanceof Call call)
        || call.kind() != Kind.ARITHMETIC
        || !Lists.all(
            call.operands(),
            operand ->
                Types.isExactNumber(context.types().of(operand)) && check(operand, checks))) {
      return false;
    }
    SqlType type = context.types().of(call);
    String symbol = call.op().name();
    Expr left = call.operand(0);
    if (symbol.equals("/") || symbol.equals("%")) {
      checks.addAll(
          List.of(
              Exprs.and(List.of(Exprs.equal(call.operand(1), Literal.ZERO), Exprs.isNotNull(left))),
              DIVIDES_BY_ZERO));
    }
    if (type.family() == SqlType.Family.INTEGER
        && !symbol.equals("%")
        && context.failures().failsItself(call)) {
      long largest = -1L >>> (Long.SIZE + 1 - Types.width(type));
      Expr wide =
          Exprs.arithmetic(
              new Call(Op.cast(context.dialect().hugeIntegerType()), left),
              symbol,
              call.operand(1));
      Expr overflows =
          symbol.equals("/")
              ? Exprs.and(
                  List.of(
                      Exprs.equal(call.operand(1), Literal.of(-1)),
                      Exprs.compare(left, "<", Literal.of(-largest))))
              : Exprs.not(
                  new Call(Op.BETWEEN, wide, Literal.of(-largest - 1), Literal.of(largest)));
      checks.addAll(List.of(overflows, OVERFLOWS));
    }
    return true;
  }

  /** True, or the error that the status stands for. */
  private static Expr raise(Column status) {
    Expr tooLarge =
        Exprs.when(Exprs.equal(status, OVERFLOWS), Literal.of(1L << Integer.SIZE), Literal.ONE);
    Expr zero = Exprs.when(Exprs.equal(status, DIVIDES_BY_ZERO), Literal.ZERO, Literal.ONE);
    return Exprs.equal(
        Exprs.arithmetic(new Call(Op.cast("INTEGER"), tooLarge), "/", zero), Literal.ONE);
  }
}

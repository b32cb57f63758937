package dev.unknot.rule;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes integer arithmetic in comparisons unable to overflow, by computing it in a wider type. The
 * comparison then has the same result wherever it had one, and may be evaluated on any row.
 */
public final class Widening {
  private Widening() {}

  public static Rel apply(Rel rel, Context context) {
    return context.failures().canFail(rel)
        ? rel.mapInputs(input -> apply(input, context))
            .mapExpressions(value -> apply(value, context))
        : rel;
  }

  public static Expr apply(Expr expression, Context context) {
    if (!context.failures().canFail(expression)) {
      return expression;
    }
    Expr mapped = Exprs.mapOperands(expression, operand -> apply(operand, context));
    if (mapped instanceof Subquery subquery) {
      Rel plan = apply(subquery.plan(), context);
      boolean compares =
          !subquery.operands().isEmpty()
              && Lists.all(
                  Lists.<Expr>concat(subquery.operands(), plan.output()),
                  value -> Types.isExactNumber(context.types().of(value)));
      return compares
          ? Exprs.mapOperands(
              subquery.with(widenedOutput(plan, context)), operand -> widened(operand, context))
          : subquery.with(plan);
    }
    boolean exact =
        Lists.all(
            mapped.operands(),
            operand ->
                operand instanceof Marker
                    || operand.equals(Literal.NULL)
                    || Types.isExactNumber(context.types().of(operand)));
    return Types.isComparison(mapped) && exact
        ? Exprs.mapOperands(mapped, operand -> widened(operand, context))
        : mapped;
  }

  private static Rel widenedOutput(Rel plan, Context context) {
    if (!(plan instanceof Project) || !Lists.any(plan.expressions(), context.failures()::canFail)) {
      return plan;
    }
    return new Project(
        plan.input(),
        Lists.map(plan.expressions(), value -> context.item(widened(value, context))));
  }

  private static Expr widened(Expr value, Context context) {
    Types types = context.types();
    if (value instanceof Subquery subquery && subquery.kind() == SubqueryKind.SCALAR) {
      return subquery.with(widenedOutput(subquery.plan(), context));
    }
    if (!(value instanceof Call call)
        || types.of(value).family() != Family.INTEGER
        || !context.failures().canFail(value)) {
      return value;
    }
    String name = call.op().name();
    boolean divides = name.equals("/") || name.equals("%");
    if (call.kind() != Kind.ARITHMETIC
        && call.kind() != Kind.NEGATE
        && !name.equals("ABS")
        && !name.equals("COALESCE")) {
      return value;
    }
    Expr wide = Exprs.mapOperands(call, operand -> widened(operand, context));
    if (divides) {
      return types.of(wide).family() == Family.INTEGER ? wide : value;
    }
    for (String type :
        List.of(context.dialect().bigIntegerType(), context.dialect().hugeIntegerType())) {
      if (!context.failures().failsItself(wide)) {
        return wide;
      }
      List<Expr> operands = new ArrayList<>(wide.operands());
      operands.set(0, new Call(Op.cast(type), operands.get(0)));
      Expr cast = new Call(call.op(), operands);
      if (!context.failures().canFail(cast) && !Types.isUnsigned(types.of(wide))) {
        return cast;
      }
    }
    return value;
  }
}

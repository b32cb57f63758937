package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Finds what reads the value of a subquery, MIN, MAX or AVG, which a rewrite computes elsewhere.
 */
final class ReturnedValues {
  /** These may give an operand as it is, with all that is odd about it. */
  private static final Set<String> PICKING = Set.of("COALESCE", "IFNULL", "NULLIF", "IF");

  private ReturnedValues() {}

  /** Whether the test holds for any call and an operand of it that may be such a value. */
  static boolean anyIsRead(
      Plan plan, Context context, Predicate<SqlType> ofType, BiPredicate<Call, Expr> test) {
    Sources sources = context.sources(plan);
    Predicate<Expr> mayBeOne =
        operand ->
            Lists.any(
                sources.reach(operand, value -> Exprs.picked(value, PICKING)),
                value -> isReturned(value) && ofType.test(context.types().of(value)));
    return Quirk.contains(
        plan,
        rel ->
            Quirk.hasCall(
                rel,
                call ->
                    Lists.any(
                        call.operands(),
                        operand -> test.test(call, operand) && mayBeOne.test(operand))));
  }

  private static boolean isReturned(Expr value) {
    return value instanceof Subquery subquery
        ? subquery.kind() == SubqueryKind.SCALAR
        : value instanceof Call call && (call.op().isExtreme() || call.op().name().equals("AVG"));
  }
}

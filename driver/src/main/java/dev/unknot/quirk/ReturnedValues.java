package dev.unknot.quirk;

import dev.unknot.plan.Call;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.function.BiPredicate;

/** Finds what reads the value of a subquery, a MIN or a MAX, which a rewrite makes a column of. */
final class ReturnedValues {
  private ReturnedValues() {}

  /** Whether the test holds for any call and such an operand of it. */
  static boolean anyIsRead(Plan plan, BiPredicate<Call, Expr> test) {
    Sources sources = new Sources(plan);
    return Quirk.contains(
        plan,
        rel ->
            Quirk.hasCall(
                rel,
                call ->
                    Lists.any(
                        call.operands(),
                        operand ->
                            isReturned(sources.behind(operand)) && test.test(call, operand))));
  }

  private static boolean isReturned(Expr value) {
    return value instanceof Subquery subquery
        ? subquery.kind() == SubqueryKind.SCALAR
        : value instanceof Call call && call.op().isExtreme();
  }
}

package dev.unknot.rule.range;

import dev.unknot.plan.Call;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.rule.Place;
import java.util.List;

/** A test of a value against one that is the same for all rows, with the value on the left. */
record Comparison(Expr value, String symbol, Expr bound) {
  /** The comparisons that are all true where a condition is. */
  static List<Comparison> in(Expr condition) {
    if (!(condition instanceof Call call) || call.hasSubquery()) {
      return List.of();
    }
    List<Expr> operands = call.operands();
    List<Comparison> all =
        switch (call.kind()) {
          case COMPARE ->
              List.of(
                  new Comparison(operands.get(0), call.op().name(), operands.get(1)),
                  new Comparison(
                      operands.get(1), Exprs.mirrored(call.op().name()), operands.get(0)));
          case BETWEEN ->
              List.of(
                  new Comparison(operands.get(0), ">=", operands.get(1)),
                  new Comparison(operands.get(0), "<=", operands.get(2)));
          default -> List.of();
        };
    return Lists.filter(
        all,
        each ->
            !each.symbol.equals("<>")
                && !each.value.free().isEmpty()
                && each.bound.free().isEmpty()
                && !Place.isRandom(each.bound));
  }

  /** Whether the value cannot be below the bound. */
  boolean isLower() {
    return !symbol.startsWith("<");
  }

  /** Whether the value cannot be above the bound. */
  boolean isUpper() {
    return !symbol.startsWith(">");
  }
}

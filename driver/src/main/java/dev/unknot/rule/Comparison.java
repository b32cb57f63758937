package dev.unknot.rule;

import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.List;

/** A test of a value against a bound, with the value on the left. */
public record Comparison(Expr value, String symbol, Expr bound) {
  /** The comparisons with a constant that are all true where a condition is. */
  public static List<Comparison> in(Expr condition) {
    return Lists.filter(withAnyBound(condition), each -> each.bound.free().isEmpty());
  }

  /** The same, and those whose bound comes from other columns. */
  public static List<Comparison> withAnyBound(Expr condition) {
    return condition instanceof Call call && !call.hasSubquery() ? all(call) : List.of();
  }

  /** The same, and those whose bound has subqueries that give one value for the whole statement. */
  public static List<Comparison> withSubqueries(Expr condition, Context context) {
    return condition instanceof Call call
            && Lists.all(
                Exprs.subqueries(List.of(call)),
                nested -> !nested.isCorrelated() && Proofs.isRepeatable(nested.plan(), context))
        ? Lists.filter(all(call), each -> !each.value.hasSubquery())
        : List.of();
  }

  private static List<Comparison> all(Call call) {
    List<Expr> operands = call.operands();
    List<Comparison> all = new ArrayList<>();
    if (call.kind() == Op.Kind.COMPARE) {
      all.add(new Comparison(operands.get(0), call.op().name(), operands.get(1)));
      all.add(new Comparison(operands.get(1), Exprs.mirrored(call.op().name()), operands.get(0)));
    } else if (call.kind() == Op.Kind.BETWEEN) {
      all.add(new Comparison(operands.get(0), ">=", operands.get(1)));
      all.add(new Comparison(operands.get(0), "<=", operands.get(2)));
    }
    return Lists.filter(
        all,
        each ->
            !each.symbol.equals("<>")
                && !each.value.free().isEmpty()
                && !each.bound.free().intersects(each.value.free())
                && !Place.isRandom(each.bound));
  }

  /** Whether the value cannot be below the bound. */
  public boolean isLower() {
    return !symbol.startsWith("<");
  }

  /** Whether the value cannot be above the bound. */
  public boolean isUpper() {
    return !symbol.startsWith(">");
  }
}

package dev.unknot.plan;

import java.util.ArrayList;
import java.util.List;

/** The rows for which every one of its expressions is true. */
public final class Filter extends Rel {
  private Filter(Rel input, List<Expr> conjuncts) {
    super(List.of(input), conjuncts, List.of());
  }

  /** Splits conjunctions, and merges with a filter below. */
  public static Rel of(Rel input, List<? extends Expr> conditions) {
    List<Expr> conjuncts = Exprs.conjuncts(conditions);
    if (conjuncts.isEmpty()) {
      return input;
    } else if (input instanceof Filter) {
      List<Expr> all = new ArrayList<>(input.expressions());
      all.addAll(conjuncts);
      return new Filter(input.input(), all);
    }
    return new Filter(input, conjuncts);
  }

  public static Rel of(Rel input, Expr condition) {
    return of(input, List.of(condition));
  }

  @Override
  List<Column> computeOutput() {
    return input().output();
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return of(inputs.get(0), expressions);
  }

  @Override
  public String label() {
    return "Filter";
  }
}

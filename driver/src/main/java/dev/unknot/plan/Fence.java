package dev.unknot.plan;

import java.util.List;

/**
 * A derived table that must stay one, with all its columns, because merging it into its reader
 * could change a type, a rounding or which expressions are evaluated.
 */
public final class Fence extends Rel {
  public Fence(Rel input) {
    super(List.of(input), List.of(), List.of());
  }

  @Override
  List<Column> computeOutput() {
    return input().output();
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Fence(inputs.get(0));
  }

  @Override
  public String label() {
    return "Fence";
  }
}

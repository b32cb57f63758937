package dev.unknot.plan;

import java.util.List;

/** One row without columns: what a SELECT without FROM reads. */
public final class OneRow extends Rel {
  public static final OneRow INSTANCE = new OneRow();

  private OneRow() {
    super(List.of(), List.of(), List.of());
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return this;
  }

  @Override
  public String label() {
    return "OneRow";
  }
}

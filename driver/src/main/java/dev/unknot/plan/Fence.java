package dev.unknot.plan;

import java.util.List;

/**
 * A derived table that must stay one, with all its columns, because merging it into its reader
 * could change a type, a rounding or which expressions are evaluated.
 */
public final class Fence extends Rel {
  private final boolean onlyForErrors;

  public Fence(Rel input) {
    this(input, false);
  }

  public Fence(Rel input, boolean onlyForErrors) {
    super(List.of(input), List.of(), List.of());
    this.onlyForErrors = onlyForErrors;
  }

  /** Whether it could go if none of its expressions could fail. */
  public boolean isOnlyForErrors() {
    return onlyForErrors;
  }

  @Override
  List<Column> computeOutput() {
    return input().output();
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Fence(inputs.get(0), onlyForErrors);
  }

  @Override
  public String label() {
    return "Fence";
  }
}

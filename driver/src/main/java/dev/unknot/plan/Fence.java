package dev.unknot.plan;

import java.util.List;

/** A derived table that must stay one, with all its columns. */
public final class Fence extends Rel {

  private final Reason reason;

  /** What merging it into its reader could change. */
  public enum Reason {
    /** Only which rows reach an expression that can fail. */
    ERRORS,
    /** A type or a collation. */
    TYPES,
    /** Something for which the database must not merge it either, such as a quotient's digits. */
    STORED
  }

  public Fence(Rel input) {
    this(input, Reason.TYPES);
  }

  public Fence(Rel input, Reason reason) {
    super(List.of(input), List.of(), List.of());
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }

  @Override
  List<Column> computeOutput() {
    return input().output();
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Fence(inputs.get(0), reason);
  }

  @Override
  public String label() {
    return "Fence";
  }
}

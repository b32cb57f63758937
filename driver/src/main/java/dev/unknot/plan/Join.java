package dev.unknot.plan;

import java.util.List;

/** A join on all of its expressions. It is dependent if the right side reads the left's columns. */
public final class Join extends Rel {
  private final Kind kind;

  /** A right join is a left join with its sides swapped. */
  public enum Kind {
    INNER,
    /** An inner join whose order the user has fixed. */
    PINNED,
    LEFT,
    FULL
  }

  public Join(Kind kind, Rel left, Rel right, List<? extends Expr> conditions) {
    super(List.of(left, right), Exprs.conjuncts(conditions), List.of());
    this.kind = kind;
  }

  public static Rel cross(Rel left, Rel right) {
    if (left instanceof OneRow || right instanceof OneRow) {
      return left instanceof OneRow ? right : left;
    }
    return new Join(Kind.INNER, left, right, List.of());
  }

  public Kind kind() {
    return kind;
  }

  public boolean isInner() {
    return kind == Kind.INNER || kind == Kind.PINNED;
  }

  public boolean isDependent() {
    return !right().free().isEmpty() && right().free().intersects(left().columns());
  }

  public Rel left() {
    return inputs().get(0);
  }

  public Rel right() {
    return inputs().get(1);
  }

  public Join with(Rel left, Rel right, List<? extends Expr> conditions) {
    return new Join(kind, left, right, conditions);
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return with(inputs.get(0), inputs.get(1), expressions);
  }

  @Override
  List<Column> computeOutput() {
    return Lists.concat(left().output(), right().output());
  }

  @Override
  public String label() {
    return "Join " + kind;
  }
}

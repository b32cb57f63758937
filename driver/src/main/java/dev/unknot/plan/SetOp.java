package dev.unknot.plan;

import java.util.List;

/** UNION, INTERSECT or EXCEPT of its inputs from left to right, with columns by position. */
public final class SetOp extends Rel {
  public static final String UNION_ALL = "UNION ALL";

  private final String operator;

  public SetOp(String operator, List<Rel> inputs, List<Column> columns) {
    super(inputs, List.of(), columns);
    this.operator = operator;
  }

  public String operator() {
    return operator;
  }

  public boolean isUnionAll() {
    return operator.equals(UNION_ALL);
  }

  public boolean isUnion() {
    return operator.startsWith("UNION");
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new SetOp(operator, inputs, defined);
  }

  @Override
  public String label() {
    return operator;
  }
}

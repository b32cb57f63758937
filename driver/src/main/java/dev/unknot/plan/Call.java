package dev.unknot.plan;

import dev.unknot.sql.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation on other expressions. What needs a walk of the tree is computed once. */
public final class Call implements Expr {
  private static final int MAX_SIZE = 100_000_000;

  private final Op op;
  private final List<Expr> operands;
  private final Columns free;
  private final boolean hasSubquery;
  private final int size;
  private final int hash;

  public Call(Op op, List<? extends Expr> operands) {
    this.op = op;
    this.operands = List.copyOf(operands);
    this.free = Columns.readBy(operands);
    boolean nested = false;
    int nodes = 1;
    int combined = op.hashCode();
    for (Expr operand : operands) {
      nested |= operand.hasSubquery();
      nodes = Math.min(MAX_SIZE, nodes + operand.size());
      combined = Integer.rotateLeft(combined * 0x9E3779B1, 7) + operand.hashCode();
    }
    this.hasSubquery = nested;
    this.size = nodes;
    this.hash = combined;
  }

  public Call(Op op, Expr... operands) {
    this(op, List.of(operands));
  }

  public Op op() {
    return op;
  }

  public Op.Kind kind() {
    return op.kind();
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  @Override
  public List<Expr> operands() {
    return operands;
  }

  @Override
  public Columns free() {
    return free;
  }

  @Override
  public boolean hasSubquery() {
    return hasSubquery;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Call call
            && hash == call.hash
            && op.equals(call.op)
            && operands.equals(call.operands));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}

package dev.unknot.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable node of relational algebra. Nodes are compared by identity. */
public abstract sealed class Rel
    permits Scan,
        CteScan,
        OneRow,
        Filter,
        Project,
        Join,
        Aggregate,
        Window,
        Order,
        SetOp,
        Fence,
        Expand {
  private final List<Rel> inputs;
  private final List<Expr> expressions;
  private final List<Column> defined;
  private @Nullable List<Column> output;
  private @Nullable Columns columns;
  private @Nullable Columns free;
  private int shape;

  /** Kept for {@link Region#of}. */
  @Nullable Region region;

  Rel(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    this.inputs = List.copyOf(inputs);
    this.expressions = List.copyOf(expressions);
    this.defined = List.copyOf(defined);
  }

  /** A node like this one with other parts, given in the order of the three accessors. */
  public abstract Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined);

  /** The operator and all about it that is neither input, expression nor column. */
  public abstract String label();

  List<Column> computeOutput() {
    return defined;
  }

  public final List<Rel> inputs() {
    return inputs;
  }

  /** The first input. */
  public final Rel input() {
    return inputs.get(0);
  }

  public final List<Expr> expressions() {
    return expressions;
  }

  /** The columns that this node names, as opposed to those that flow through it. */
  public final List<Column> defined() {
    return defined;
  }

  /** The columns of its rows, in order. */
  public final List<Column> output() {
    if (output == null) {
      output = computeOutput();
    }
    return output;
  }

  /** The output as a set. */
  public final Columns columns() {
    if (columns == null) {
      columns =
          this instanceof Join
              ? inputs.get(0).columns().plus(inputs.get(1).columns())
              : defined.isEmpty() && !inputs.isEmpty() && output() == input().output()
                  ? input().columns()
                  : Columns.of(output());
    }
    return columns;
  }

  /** The columns of enclosing queries that it reads. */
  public final Columns free() {
    if (free == null) {
      Columns read = Columns.readBy(expressions);
      for (Rel input : inputs) {
        read = read.plus(input.free());
      }
      for (Rel input : inputs) {
        read = read.isEmpty() ? read : read.minus(input.columns());
      }
      free = read;
    }
    return free;
  }

  /** A hash that ignores the identities of columns. */
  final int shape() {
    if (shape == 0) {
      int hash = label().hashCode();
      for (Rel input : inputs) {
        hash = hash * 31 + input.shape();
      }
      for (Expr expression : expressions) {
        hash = hash * 31 + shape(expression);
      }
      shape = hash | 1;
    }
    return shape;
  }

  private static int shape(Expr expression) {
    if (!(expression instanceof Call call) || expression.free().isEmpty()) {
      return expression instanceof Column ? 7 : expression.hashCode();
    }
    int hash = call.op().hashCode();
    for (Expr operand : call.operands()) {
      hash = hash * 31 + shape(operand);
    }
    return hash;
  }

  public final Rel withInput(Rel input) {
    return input == input() ? this : with(List.of(input), expressions, defined);
  }

  public final Rel mapInputs(UnaryOperator<Rel> mapper) {
    List<Rel> mapped = Lists.update(inputs, mapper);
    return mapped == inputs ? this : with(mapped, expressions, defined);
  }

  public final Rel mapExpressions(UnaryOperator<Expr> mapper) {
    List<Expr> mapped = Lists.update(expressions, mapper);
    return mapped == expressions ? this : with(inputs, mapped, defined);
  }

  /** Maps the plans of the subqueries in this node's own expressions. */
  public final Rel mapSubqueries(UnaryOperator<Rel> mapper) {
    return mapExpressions(
        expression ->
            Exprs.mapSubqueries(expression, nested -> nested.with(mapper.apply(nested.plan()))));
  }

  /** Maps the inputs and the plans of subqueries. */
  public final Rel mapChildren(UnaryOperator<Rel> mapper) {
    return mapInputs(mapper).mapSubqueries(mapper);
  }

  /** The inputs and the plans of subqueries. */
  public final List<Rel> children() {
    List<Subquery> nested = Exprs.subqueries(expressions);
    return nested.isEmpty() ? inputs : Lists.concat(inputs, Lists.map(nested, Subquery::plan));
  }

  @Override
  public final String toString() {
    return Signature.describe(this);
  }
}

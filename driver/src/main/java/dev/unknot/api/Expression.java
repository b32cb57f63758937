package dev.unknot.api;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A value or a condition. Two are equal if they apply the same operations to the same columns. A
 * column has an identity: two scans of one table have different columns.
 */
public interface Expression {
  /** What an expression is. */
  enum Kind {
    COLUMN,
    LITERAL,
    /** A {@code ?} of the statement. Rules never see its value. */
    PARAMETER,
    /** An operator or a function. */
    OPERATION,
    SUBQUERY
  }

  Kind kind();

  /**
   * A column's name; a literal as written; a parameter's position, from 1; a function's name in
   * upper case; an operator, such as {@code =}, {@code AND}, {@code IS NULL}, {@code IN}, {@code
   * BETWEEN}, {@code CASE} or {@code CAST}; for a subquery {@code SCALAR}, {@code EXISTS} or its
   * comparison, such as {@code = ANY} for IN. NOT IN and its like are a {@code NOT} of the test.
   */
  String name();

  /** What an operation is applied to, or what is compared with the rows of a subquery. */
  List<Expression> operands();

  /** The columns that it reads, except those that its own subqueries supply. */
  Set<Expression> columns();

  /** The plan of a subquery; empty for other expressions. */
  Optional<PlanNode> subquery();

  /** The same with other operands: any number above 1 for AND, OR and IN, else just as many. */
  Expression withOperands(List<Expression> operands);
}

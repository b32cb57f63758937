package dev.unknot.api;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A statement as relational algebra. It and its parts are immutable, and valid only during the call
 * of {@link Rule#apply} that they come from. The text of {@code toString} is for people.
 */
public interface QueryPlan {
  /** The product: H2, PostgreSQL, MySQL, MariaDB, SQLite or Spark SQL. */
  String database();

  /** The node that gives the statement's rows. Its columns must stay the same. */
  PlanNode root();

  /** Every node, those of subqueries and common table expressions included, parents first. */
  List<PlanNode> nodes();

  /**
   * Replaces each of {@link #nodes} by the function's result for it, children first. Gives this
   * plan if the function returned every node as it got it.
   */
  QueryPlan transform(UnaryOperator<PlanNode> function);

  /**
   * Builds an expression from SQL in the database's dialect, as in {@code expression("? > 0",
   * column)}. It may hold subqueries.
   *
   * @param operands what each {@code ?} stands for, in order
   * @throws IllegalArgumentException if the text is not understood
   */
  Expression expression(String sql, Expression... operands);
}

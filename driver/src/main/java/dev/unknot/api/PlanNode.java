package dev.unknot.api;

import java.util.List;
import java.util.Optional;

/** One operator of a plan, with all below it. Two are equal if they are the same node. */
public interface PlanNode {
  /** What a node does. */
  enum Kind {
    /** All rows of a table or view. */
    SCAN,
    /** The rows for which all its expressions are true. */
    FILTER,
    /** One column for each of its expressions. */
    PROJECT,
    /** The pairs of rows for which all its expressions are true; a cross join has none. */
    INNER_JOIN,
    /** Also a right join, with its inputs swapped. */
    LEFT_JOIN,
    FULL_JOIN,
    /** GROUP BY or DISTINCT. Its expressions are the keys and then the aggregates. */
    AGGREGATE,
    /** Its input's columns, and one for each of its window functions. */
    WINDOW,
    /** ORDER BY, DISTINCT ON, LIMIT and OFFSET. */
    ORDER,
    /** UNION, INTERSECT or EXCEPT. */
    SET_OPERATION,
    /** Anything else, such as reading a common table expression. */
    OTHER
  }

  Kind kind();

  /** The nodes whose rows it reads: for a join, the left and the right. */
  List<PlanNode> inputs();

  /** The columns of its rows. */
  List<Expression> columns();

  /** The one of its columns that has this name, in any letter case; empty for none or several. */
  Optional<Expression> column(String name);

  /** What it evaluates. The conditions of a filter or a join are split at each AND. */
  List<Expression> expressions();

  /**
   * For a scan, the table's name as the statement qualifies it, without quotes and in the letter
   * case that the database folds it to; empty for other nodes.
   */
  Optional<String> table();

  /** Whether this is a join in which unique keys let each left row match one right row at most. */
  boolean matchesAtMostOneRow();

  /** Those of its rows for which a condition is true. */
  PlanNode filter(Expression condition);

  /** The same over as many other inputs. */
  PlanNode withInputs(List<PlanNode> inputs);

  /** The same with other expressions: any number for a filter or a join, else just as many. */
  PlanNode withExpressions(List<Expression> expressions);

  /**
   * In place of a scan, the rows of another table. Of the scan's columns it has those that the
   * table has under the same name and type.
   *
   * @param name as it would be written in FROM
   * @throws IllegalArgumentException if this is no scan, or there is no such table
   */
  PlanNode withTable(String name);
}

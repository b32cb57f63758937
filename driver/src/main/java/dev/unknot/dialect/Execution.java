package dev.unknot.dialect;

import java.util.Set;

/** How a database runs a plan, and at what cost. */
public record Execution(Unnesting unnesting, Set<Strategy> strategies, Speeds speeds) {
  /** Which subqueries it turns into joins by itself. Each level includes those before it. */
  public enum Unnesting implements Trait {
    NONE,
    /** EXISTS and IN as conjuncts of WHERE become joins. */
    SEMI_JOINS,
    /** So does NOT EXISTS. */
    ANTI_JOINS,
    /** EXISTS correlated only by equality is hashed wherever it stands. */
    HASHES_EXISTS,
    /** Every correlated subquery becomes a join, though siblings do not share it. */
    DECORRELATES;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.execution().unnesting().compareTo(this) >= 0;
    }
  }

  /** What else its optimizer and executor do. */
  public enum Strategy implements Trait {
    /**
     * Aggregates with the same filters share one pass, and each is computed whether read or not.
     */
    MERGES_ALIKE_SUBQUERIES,
    /** A filter on one column crosses an equality. */
    INFERS_SIMPLE_FILTERS,
    /** Stopping a statement takes a second or more, so only a form that is sure to win is tried. */
    COSTLY_TRIALS,
    /** Under a budget, some plans are switched off. */
    BUDGETS_CHANGE_PLANS,
    /** The arms of an OR on one table can each use an index. */
    UNITES_INDEXES,
    /** COUNT(DISTINCT) sorts its rows, where GROUP BY would hash them. */
    SORTS_FOR_DISTINCT_AGGREGATES,
    /** A CTE that is read twice is computed once. */
    SHARES_CTES,
    /** Two tables are joined on equality in linear time, without an index. */
    HASH_JOINS,
    /** A derived table is computed once and indexed for a join on equality. */
    INDEXES_DERIVED_TABLES,
    /** NOT IN reads its subquery again for each row once that outgrows working memory. */
    RESCANS_NOT_IN,
    /** A correlated subquery is run once for each distinct binding. */
    CACHES_SUBQUERIES,
    /** A joined derived table can be computed for each row of the other side, by its index. */
    SPLITS_DERIVED_TABLES,
    /**
     * It reads all groups along their index, rather than search a range whose bound is computed.
     */
    WALKS_GROUPS,
    /** A join on the optional side of an outer join is computed whole, and stored. */
    STORES_NESTED_JOINS,
    /** The select list is computed for rows that a sort and a limit then drop. */
    PROJECTS_BEFORE_SORTING,
    /** A table without an index gets one for a join, and is then read last. */
    AUTOMATIC_INDEXES,
    /** Rows are stored in the order of the primary key. */
    CLUSTERED_TABLES,
    /** Functions share a pass over their window only if it has a name. */
    SEPARATE_WINDOWS,
    /** The rows of a table are counted without a scan. */
    KNOWS_ROW_COUNTS,
    /** A table's conditions are tested as they are written, even where a subquery comes first. */
    TESTS_IN_WRITTEN_ORDER,
    /** CROSS JOIN is an optimizer hint. */
    CROSS_JOIN_PINS_ORDER,
    /** Without ORDER BY, groups come in the order of their keys, and people rely on it. */
    SORTS_GROUPS,
    /**
     * A derived table is planned with its reader, whose filters move below its groups and windows.
     */
    MERGES_DERIVED_TABLES,
    /**
     * A subquery beside a rewrite costs several times its estimate: it is compiled, or not hashed.
     */
    DEAR_NESTED_SUBQUERIES,
    /** It reads a whole index to find its distinct values, and a recursion has no limit. */
    SKIPS_BY_RECURSION;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.execution().strategies().contains(this);
    }
  }

  /**
   * Costs, where reading one row of a table in a scan is 1.
   *
   * @param probe finding the first row in an index
   * @param fetch each row that an index leads to
   * @param group each row that is grouped or hashed
   * @param window each row that is sorted and passed through a window
   * @param call starting a subquery
   * @param member each row that is tested against the keys of an IN subquery, without an index
   * @param operator evaluating one operator for one row
   * @param nanosPerRow a rough time for the unit
   */
  public record Speeds(
      double probe,
      double fetch,
      double group,
      double window,
      double call,
      double member,
      double operator,
      double nanosPerRow) {}
}

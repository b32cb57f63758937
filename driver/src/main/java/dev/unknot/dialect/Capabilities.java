package dev.unknot.dialect;

import java.util.Set;

/** What can be written for a database. */
public record Capabilities(Correlation correlation, Paging paging, Set<Feature> features) {
  /** What a derived table may refer to. Each level includes those before it. */
  public enum Correlation implements Trait {
    /** Only its own tables. */
    NONE,
    /** Within a subquery, the enclosing query. */
    IN_DERIVED_TABLES,
    /** The tables to its left. */
    LATERAL;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.capabilities().correlation().compareTo(this) >= 0;
    }
  }

  /** How rows are limited. */
  public enum Paging implements Trait {
    /** By OFFSET and FETCH, as LIMIT may be switched off. */
    FETCH_CLAUSE,
    /** By LIMIT, OFFSET or both. */
    BARE_OFFSET,
    /** By LIMIT, without which OFFSET is refused. */
    OFFSET_AFTER_LIMIT;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.capabilities().paging() == this;
    }
  }

  /** Constructs that it has, and restrictions on those that all have. */
  public enum Feature implements Trait {
    /** An aggregate takes {@code FILTER (WHERE ...)}. */
    FILTER_CLAUSE,
    MATERIALIZED_KEYWORD,
    /**
     * Under IN, ANY and ALL, a limit or a window must stand in a derived table. Some rows are
     * refused left of IN.
     */
    PLAIN_QUANTIFIED_SUBQUERIES,
    /** A block WITH ROLLUP can have neither ORDER BY nor windows, and HAVING there can crash it. */
    ROLLUP_ENDS_BLOCK,
    /** Null-safe equality cannot be hashed, but equality of arrays can. */
    HASHES_ARRAYS,
    /** {@code LIMIT ROWS EXAMINED} stops a query early, and leaves its plan as it is. */
    LIMITS_ROWS_EXAMINED,
    /** A WHERE clause needs a FROM clause, for which there is DUAL. */
    DUAL,
    /** A full join needs an equality, unless a filter turns it into another join. */
    FULL_JOINS_NEED_KEYS,
    /** Above HAVING or a window, ORDER BY cannot compute an aggregate of its own. */
    SORTS_BY_LISTED_AGGREGATES;

    @Override
    public boolean holdsFor(Dialect dialect) {
      return dialect.capabilities().features().contains(this);
    }
  }
}

package dev.unknot.dialect;

import java.util.Set;

/** Faults of a database that a rewrite must avoid, or keep. */
public enum Fault implements Trait {
  /** A grouped join in a derived table can lose rows when it is computed for each outer row. */
  MISSPLITS_JOINS(Product.MARIADB),
  /** An index that one reader of a CTE has made is taken by another for an order of its rows. */
  MISSORTS_SHARED_CTES(Product.MYSQL),
  /** In a derived table, an aggregate of an aggregate of a CTE is refused. */
  MISPLACES_NESTED_AGGREGATES(Product.MARIADB),
  /**
   * A CHAR column that equals a literal may not be IN a list of them, and OR becomes such a list.
   */
  MISREADS_CHAR_LISTS(Product.H2),
  /** EXCEPT and INTERSECT misread a NULL where their own column is NOT NULL. */
  MISREADS_NULLS_IN_SETS(Product.MYSQL),
  /** An indexed column that is to equal ALL of no rows is looked up as if under IN. */
  MISREADS_EQUALS_ALL(Product.H2),
  /**
   * DISTINCT, NULLIF and the left side of IN can read an aggregate of their own block before it has
   * been computed.
   */
  MISREADS_FRESH_AGGREGATES(Product.MARIADB),
  /** A window over a merged table loses rows if a subquery filters by the column that it reads. */
  MISFILTERS_WINDOWS(Product.MARIADB),
  /** A join's index finds 2 for 1.5, and goes by its own collation where a binary one applies. */
  INEXACT_LOOKUPS(Product.MYSQL),
  /** Grouping sets are taken to be sorted by a key, if they are by one that equalled it. */
  MISSORTS_GROUPING_SETS(Product.POSTGRES),
  /** A CTE with INTERSECT or EXCEPT can fail when it has a second reader. */
  FRAGILE_SHARED_SETS(Product.MYSQL),
  /** A subquery in ON can lose rows, unless the outer join's table is a derived one. */
  FRAGILE_SUBQUERIES_IN_ON(Product.MYSQL),
  /** HAVING or a window can fail over groups whose aggregates have a FILTER. */
  FRAGILE_FILTERED_GROUPS(Product.H2),
  /** IN, ANY and ALL in HAVING can lose rows, or crash the server. */
  FRAGILE_SETS_IN_HAVING(Product.MYSQL, Product.MARIADB),
  /** A constant in a derived table that is merged can be misread by an outer join. */
  FRAGILE_CONSTANT_COLUMNS(Product.MYSQL, Product.MARIADB),
  /** A table that only a subquery within a derived table names is read outside the snapshot. */
  PARTIAL_SNAPSHOTS(Product.H2),
  /** IN and NOT IN with a subquery give FALSE where they should give UNKNOWN. */
  TWO_VALUED_IN(Product.SPARK),
  /** A correlated subquery in a select list can make a derived table lose the sort of its LIMIT. */
  LOSES_SORT_BELOW_LIMIT(Product.SPARK),
  /** The label of an unaliased set operation in a subquery changes once that has run. */
  RELABELS_SET_OPERATIONS(Product.H2),
  /**
   * Each level of derived tables multiplies the time that preparing takes, as it is printed and
   * parsed again. That also loses the parentheses around EXISTS.
   */
  REPLANS_DERIVED_TABLES(Product.H2);

  private final Set<Product> products;

  Fault(Product... products) {
    this.products = Set.of(products);
  }

  @Override
  public boolean holdsFor(Dialect dialect) {
    return products.contains(dialect.product());
  }
}

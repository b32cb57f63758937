package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.Database.H2;
import static dev.unknot.it.Database.MARIADB;
import static dev.unknot.it.Database.MYSQL;
import static dev.unknot.it.Database.POSTGRES;
import static dev.unknot.it.Database.SPARK;
import static dev.unknot.it.Database.SQLITE;

import dev.unknot.it.Database;
import java.util.Set;

/**
 * SQL that only some databases accept, or that only some answer correctly. The wrong answers are
 * recorded in {@code database-faults.sql}.
 */
enum Feature {
  LATERAL(POSTGRES, MYSQL, SPARK),
  CORRELATED_DERIVED_TABLE(POSTGRES, MYSQL, SQLITE, SPARK),
  FULL_JOIN(POSTGRES, SQLITE, SPARK),
  ANY_AND_ALL(H2, POSTGRES, MARIADB, MYSQL),
  LIMIT_UNDER_IN(H2, POSTGRES, SQLITE, SPARK),
  FETCH_WITH_TIES(H2, POSTGRES, MARIADB),
  INTERSECT_ALL(POSTGRES, MARIADB, MYSQL, SPARK),
  AGGREGATE_FILTER(H2, POSTGRES, SQLITE, SPARK),
  NULLS_FIRST(H2, POSTGRES, SQLITE, SPARK),
  ROLLUP(POSTGRES),
  /** H2 gets an outer group's key wrong within a subquery's aggregate or ON. */
  GROUP_KEYS_ANYWHERE(POSTGRES, MARIADB, MYSQL, SQLITE, SPARK),
  /** MariaDB gets it wrong, and MySQL refuses most forms. */
  WINDOW_UNDER_IN(H2, POSTGRES, SQLITE, SPARK),
  /** MySQL and MariaDB get it wrong. */
  EXCEPT_UNDER_IN(H2, POSTGRES, SQLITE, SPARK),
  /** MariaDB takes a date that is NULL there as no member. */
  AGGREGATED_DATE_UNDER_IN(H2, POSTGRES, MYSQL, SQLITE, SPARK),
  /** Where the first branch is NOT NULL, MySQL misreads a NULL in the second. */
  NOT_NULL_BEFORE_EXCEPT(H2, POSTGRES, MARIADB, SQLITE, SPARK),
  /** H2 repeats a derived table's row for each spelling of the number that it is IN. */
  NUMBER_IN_TEXTS(POSTGRES, MARIADB, MYSQL, SQLITE, SPARK),
  /**
   * Where a key is computed or cast, Spark applies a subquery's LIMIT to all outer rows at once.
   */
  CORRELATED_LIMIT(H2, POSTGRES, MARIADB, MYSQL, SQLITE),
  /** Spark loses the rows without a partner. */
  CORRELATED_FULL_JOIN(POSTGRES, SQLITE),
  /** MySQL loses the rows for a second reader. */
  EXCEPT_IN_CTE(H2, POSTGRES, MARIADB, SQLITE, SPARK),
  /** MySQL can give a DISTINCT aggregate that a branch skipped the value of an earlier row. */
  DISTINCT_IN_A_BRANCH(H2, POSTGRES, MARIADB, SQLITE, SPARK),
  /** IN, ANY or ALL above an aggregation can crash MySQL, and MariaDB gets it wrong. */
  IN_ABOVE_GROUPS(H2, POSTGRES, SQLITE, SPARK),
  /** PostgreSQL has no LIKE under a collation that is blind to case. */
  LIKE_ON_FOLDED(H2, MARIADB, MYSQL, SQLITE, SPARK),
  /** SQLite takes the first row, whichever that is. */
  TOO_MANY_ROWS_ERROR(H2, POSTGRES, MARIADB, MYSQL, SPARK);

  private final Set<Database> databases;

  Feature(Database... databases) {
    this.databases = Set.of(databases);
  }

  boolean isIn(Database database) {
    return databases.contains(database);
  }
}

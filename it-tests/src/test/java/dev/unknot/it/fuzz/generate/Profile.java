package dev.unknot.it.fuzz.generate;

/** The kind of query to generate. */
public enum Profile {
  /** Lists, pages and reports over tables with keys and indexes. It has schemas of its own. */
  APPLICATION,
  /** Correlated subqueries, in any place and at any depth. */
  UNNEST,
  /** Families of similar subqueries, one-row blocks in FROM, and UNION ALL of aggregates. */
  COMBINE,
  /** Filters over joins, aliases, derived tables, CTEs, windows and set operations. */
  INFER,
  /** All three within one query. */
  MIXED,
  /** The same over views, with table functions, collecting aggregates, JSON and date arithmetic. */
  SENDERS
}

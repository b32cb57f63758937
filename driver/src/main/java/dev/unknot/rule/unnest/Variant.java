package dev.unknot.rule.unnest;

import java.util.Locale;

/** What can take the place of correlated subqueries. */
enum Variant {
  /** Group the whole inner table, and join the result. */
  GROUPED_JOIN,
  /** Group only the inner rows whose key occurs outside. */
  RESTRICTED_JOIN,
  /** Join the inner table to the distinct outer values, and group that. */
  DOMAIN_JOIN,
  /** An uncorrelated IN for EXISTS. */
  IN,
  /** A window, for a subquery over the outer rows. */
  WINDOW,
  /** One subquery for all siblings, which is still correlated. */
  LATERAL;

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

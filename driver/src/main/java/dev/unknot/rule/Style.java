package dev.unknot.rule;

/** Which of several valid forms the rules take, where they have the choice. */
public enum Style {
  /** The one with the lowest estimate. */
  CHEAPEST,
  /** Group the whole inner table, and join the result. */
  GROUPED,
  /** Group only the inner rows whose key occurs outside. */
  RESTRICTED,
  /** Join the inner table to the distinct outer values, and group that. */
  DOMAIN,
  /** An uncorrelated IN for EXISTS; a window for a subquery over the outer rows. */
  UNJOINED,
  /** One subquery for all siblings, which is still correlated. */
  LATERAL,
  /** The cheapest one that does not risk a wider type, for when the others have one. */
  SAME_TYPES
}

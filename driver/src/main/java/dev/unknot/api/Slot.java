package dev.unknot.api;

/** The places in planning at which a {@link Rule} can run. */
public enum Slot {
  /** Once, when names are resolved. Each condition is in the clause in which it was written. */
  BOUND,
  /**
   * Once, before any built-in rule. A condition of WHERE that spans both sides of an inner join has
   * become a condition of that join, unless evaluating it can fail.
   */
  EARLY,
  /**
   * After subqueries have become joins, in turn with the inference of filters, until no rule of
   * this slot changes the plan.
   */
  FIXED_POINT,
  /** Once for each form that is considered, just before it is written as SQL. */
  LATE
}

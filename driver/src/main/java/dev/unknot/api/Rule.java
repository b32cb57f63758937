package dev.unknot.api;

/**
 * A rewrite of one's own. It is found by {@link java.util.ServiceLoader}, or given to {@link
 * Rules#register}.
 *
 * <p>A rule must keep the answer, and must depend on nothing but its argument: what it returns is
 * cached for the statement's text and shared between connections. It may be called from several
 * threads at once. If it throws, does not end or returns an invalid plan, it is named in the log
 * and the original statement runs.
 */
public interface Rule {
  /**
   * The name under which it is explained and disabled: letters, digits, dots, hyphens and
   * underscores, and unlike that of any other rule.
   */
  String name();

  /** When it runs. The rules of one slot run in the order of their names. */
  default Slot slot() {
    return Slot.EARLY;
  }

  /**
   * False for a query that the rule need not see, which may save parsing it. This is asked each
   * time that a query is sent or prepared, so it must be quick.
   */
  default boolean mayApplyTo(String sql) {
    return true;
  }

  /** The changed plan, or the given one to leave the statement alone. */
  QueryPlan apply(QueryPlan plan);
}

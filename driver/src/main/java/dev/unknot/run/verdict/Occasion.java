package dev.unknot.run.verdict;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution, as a verdict sees it. */
public interface Occasion {
  /**
   * The form that the estimates prefer to the original.
   *
   * @param estimate the original's estimated time in nanoseconds
   */
  record Favourite(String recipe, long estimate) {}

  /** A hash of its literals and bound values. */
  long values();

  /** Whether a text can be stopped at a budget. */
  boolean mayStop();

  /** Whether a budget of a few milliseconds can be kept. */
  boolean mayGlance();

  /**
   * Whether a form has another plan without a budget, and so must keep one to run as it was tried.
   */
  default boolean budgetsChangePlans() {
    return false;
  }

  /** The caller's timeout in nanoseconds, or 0. */
  long timeout();

  /** Plans the statement; null if the estimates prefer the original. */
  @Nullable Favourite favourite() throws SQLException;

  /**
   * Plans the statement, and gives the recipes of its forms, the most promising first; null if
   * something that may pass, such as a lock, kept it from finding any.
   *
   * @param all whether those are wanted too that the estimates give little chance
   */
  @Nullable List<String> recipes(boolean all) throws SQLException;
}

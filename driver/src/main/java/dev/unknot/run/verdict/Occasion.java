package dev.unknot.run.verdict;

import java.sql.SQLException;
import java.util.List;

/** One execution, as a judge sees it. */
public interface Occasion {
  /** A hash of its literals and bound values. */
  long values();

  /** Whether a text can be stopped at a budget. */
  boolean mayBound();

  /** Whether tentative moves may be made. If so, it may also bound. */
  boolean mayTry();

  /** Whether a tentative move's rows are used up by timing it. */
  boolean isLazy();

  /** The caller's timeout in nanoseconds, or 0. */
  long timeout();

  /** Plans the forms that are worth a trial, other than the guess; the most promising first. */
  List<Arm> otherForms() throws SQLException;
}

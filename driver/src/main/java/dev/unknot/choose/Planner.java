package dev.unknot.choose;

import java.sql.SQLException;
import java.util.List;

/** From a statement's text to the forms that could be sent in its place. */
public final class Planner {
  private Planner() {}

  /** The names that {@code unknot.rules.disabled} accepts. */
  public static List<String> ruleNames() {
    return List.of();
  }

  /**
   * Plans a statement. One that is not understood, or not safe to touch, gives an outcome with the
   * reason; a RuntimeException is a fault of the planner.
   *
   * @throws SQLException if the catalogue could not be read
   */
  public static Outcome plan(Request request) throws SQLException {
    return Outcome.unchanged("no rule applies");
  }

  /** Parses, binds and writes a statement with no rule applied: one form, or a reason. */
  public static Outcome roundTrip(Request request) throws SQLException {
    return Outcome.unchanged("no rule applies");
  }

  /** Whether the statement binds, and no subquery in it refers to a row of an enclosing query. */
  public static boolean isUncorrelated(Request request) throws SQLException {
    return false;
  }
}

package dev.unknot.choose;

import dev.unknot.plan.Assumptions;
import dev.unknot.plan.Budget;
import dev.unknot.rule.Rules;
import dev.unknot.rule.custom.Slots;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** From a statement's text to the forms that could be sent in its place. */
public final class Planner {
  private Planner() {}

  /** The names of the built-in rules. */
  public static List<String> ruleNames() {
    return Rules.names();
  }

  /**
   * Plans a statement. One that is not understood, or not safe to touch, gives an outcome with the
   * reason; a RuntimeException is a fault of the planner.
   *
   * @throws SQLException if the catalogue could not be read
   */
  public static Outcome plan(Request request) throws SQLException {
    return with(request, Planning::choose);
  }

  /** Parses, binds and writes a statement with no rule applied: one form, or a reason. */
  public static Outcome roundTrip(Request request) throws SQLException {
    return with(request, Planning::roundTrip);
  }

  /**
   * Whether the statement binds, and no subquery in it that reads a table refers to an outer row.
   */
  public static boolean isUncorrelated(Request request) throws SQLException {
    return with(
            request,
            planning ->
                new Outcome(
                    List.of(),
                    planning.isUncorrelated(),
                    "",
                    0,
                    0,
                    false,
                    false,
                    () -> "",
                    Assumptions.NONE))
        .rewrite();
  }

  private static Outcome with(Request request, Function<Planning, Outcome> step)
      throws SQLException {
    try {
      Statement statement = new Statement(request.sql(), request.dialect(), request.prepared());
      DeepStack.Work<Outcome> work = () -> step.apply(new Planning(request, statement, null));
      return statement.isLarge() ? DeepStack.run(work) : work.run();
    } catch (Declined | Budget.Exhausted declined) {
      return Outcome.unchanged(Objects.requireNonNull(declined.getMessage()));
    } catch (Slots.Unreadable unreadable) {
      throw unreadable.failure();
    } catch (StackOverflowError tooDeep) {
      return Outcome.unchanged("it is nested too deeply to be planned");
    }
  }
}

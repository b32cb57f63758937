package dev.unknot.dialect;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Stops one connection's queries at a time budget, which is finer than JDBC's whole seconds. */
public interface TimeLimiter {
  /**
   * Runs work on a statement. Once this returns or throws, nothing can stop a later statement.
   *
   * @throws Overrun if the budget stopped the work
   */
  <T> T within(long nanos, Statement running, Engine.Work<T> work) throws SQLException;

  /** Whether other open results of the connection survive an overrun. */
  default boolean sparesOtherResults() {
    return true;
  }

  /** Whether the database still works on this statement's result as its rows are read. */
  boolean isLazy(Statement statement) throws SQLException;

  /** The end of a budget. It never reaches the application. */
  final class Overrun extends SQLException {
    private static final long serialVersionUID = 1;

    public Overrun(@Nullable Throwable cause) {
      super("The time budget ran out.", "57014", cause);
    }
  }
}

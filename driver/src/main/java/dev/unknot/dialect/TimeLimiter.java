package dev.unknot.dialect;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends one connection's queries under a time budget. A server keeps the budget itself, for that
 * one statement: a cancel travels apart from the statement, and can hit another.
 */
public interface TimeLimiter {
  /**
   * Sends a query, so that a failure leaves the caller's transaction as it was. {@link #finish}
   * must follow.
   *
   * @param nanos the budget, or 0
   * @param reader reads whatever rows the budget is to cover
   * @throws Overrun if the budget stopped it, or a time limit of the session did
   */
  ResultSet run(Text text, long nanos, Sender sender, Reader reader) throws SQLException;

  /** Undoes what {@link #run} has left, unless {@link Engine#check} has taken that along. */
  default void finish() throws SQLException {}

  /** Whether other open results of the connection survive an overrun. */
  default boolean sparesOtherResults() {
    return true;
  }

  /** Whether the database still works on this statement's result as its rows are read. */
  boolean isLazy(Statement statement) throws SQLException;

  /** A budget in whole milliseconds, rounded up. */
  static int millis(long nanos) {
    return (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(nanos - 1) + 1);
  }

  /**
   * A query to send.
   *
   * @param start where it starts after its leading comments
   * @param afterSelect where the keyword of its main SELECT ends
   * @param maxRows the caller's limit on rows, or 0
   */
  record Text(String sql, int start, int afterSelect, long maxRows) {}

  /** Sends a query, with whatever a limiter has added to it. */
  interface Sender {
    /** A statement with the caller's options and values. */
    Statement prepare(String sql) throws SQLException;

    void execute(Statement prepared, String sql) throws SQLException;

    default Statement send(String sql) throws SQLException {
      Statement statement = prepare(sql);
      execute(statement, sql);
      return statement;
    }
  }

  /** Reads some of a result, or nothing. */
  @FunctionalInterface
  interface Reader {
    void read(ResultSet rows) throws SQLException;

    /** Reads the statement's present result, and returns it. */
    default ResultSet readFrom(Statement executed) throws SQLException {
      ResultSet rows = executed.getResultSet();
      read(rows);
      return rows;
    }
  }

  /** The end of a budget or a time limit. It never reaches the application. */
  final class Overrun extends SQLException {
    private static final long serialVersionUID = 1;

    public Overrun(@Nullable SQLException cause) {
      super("The time budget ran out.", "57014", cause);
    }

    /** The database's own report, if it made one. */
    public SQLException reported() {
      return getCause() instanceof SQLException cause ? cause : this;
    }
  }
}

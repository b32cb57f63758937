package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Alarm;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.TimeLimiter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;

/** Cancels, which the drivers do by KILL QUERY. That marks the session, and not one statement. */
final class MySqlLimiter implements TimeLimiter {
  /** Query interrupted, and sort aborted. */
  private static final Set<Integer> KILLED = Set.of(1317, 1028);

  private final Queries queries;
  private final Engine engine;

  MySqlLimiter(Queries queries, Engine engine) {
    this.engine = engine;
    this.queries = queries;
  }

  @Override
  public <T> T within(long nanos, Statement running, Engine.Work<T> work) throws SQLException {
    Alarm alarm = new Alarm(running::cancel, nanos);
    T sent;
    try {
      sent = alarm.watch(work, MySqlLimiter::isKill);
    } catch (Overrun overrun) {
      absorbKill();
      throw overrun;
    } catch (SQLException e) {
      if (alarm.rang() && !MySqlEngine.isInterruption(e)) {
        absorbKill();
      }
      throw e;
    }
    if (!alarm.rang()) {
      return sent;
    }
    // The kill may yet cut a streaming result short.
    try {
      ResultSet rows = sent instanceof ResultSet result ? result : running.getResultSet();
      if (rows != null) {
        rows.close();
      }
    } catch (SQLException e) {
      rethrowUnlessKill(e);
    }
    absorbKill();
    throw new Overrun(null);
  }

  @Override
  public boolean isLazy(Statement statement) throws SQLException {
    return engine.blocksConnection(statement.getFetchSize());
  }

  /** Gives a kill that came too late a statement of ours to hit. */
  private void absorbKill() throws SQLException {
    try {
      queries.plain("SELECT 1");
    } catch (SQLException e) {
      rethrowUnlessKill(e);
    }
  }

  private static void rethrowUnlessKill(SQLException failure) throws SQLException {
    if (!isKill(failure)) {
      throw failure;
    }
  }

  private static boolean isKill(SQLException failure) {
    return KILLED.contains(failure.getErrorCode())
        || failure.getClass().getName().endsWith("StatementCancelledException");
  }
}

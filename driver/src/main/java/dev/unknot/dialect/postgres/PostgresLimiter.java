package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Alarm;
import dev.unknot.dialect.DriverProbe;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.TimeLimiter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Cancels. The driver waits until the server has the request, and an idle server ignores it. */
final class PostgresLimiter implements TimeLimiter {
  private final Connection raw;

  PostgresLimiter(Connection raw) {
    this.raw = raw;
  }

  @Override
  public <T> T within(long nanos, Statement running, Engine.Work<T> work) throws SQLException {
    Connection physical = DriverProbe.physical(raw, "org.postgresql.PGConnection");
    return new Alarm(() -> cancel(physical, running), nanos)
        .watch(work, failure -> Failures.hasState(failure, "57014"));
  }

  /** A statement sends only one cancel for each execution, and that one may come too early. */
  private static void cancel(Connection physical, Statement running) throws SQLException {
    try {
      physical.getClass().getMethod("cancelQuery").invoke(physical);
    } catch (ReflectiveOperationException e) {
      running.cancel();
    }
  }

  @Override
  public boolean isLazy(Statement statement) throws SQLException {
    return statement.getFetchSize() > 0 && !raw.getAutoCommit();
  }
}

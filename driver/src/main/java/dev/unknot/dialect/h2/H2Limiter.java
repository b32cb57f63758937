package dev.unknot.dialect.h2;

import dev.unknot.dialect.DriverProbe;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.TimeLimiter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lowers the session's own timeout, which counts milliseconds. A cancel that came too late would
 * stay with H2's cached command, and fail the next run of the same text.
 */
final class H2Limiter implements TimeLimiter {
  private final Connection raw;
  private final DriverProbe session;
  private @Nullable Boolean lazy;

  H2Limiter(Connection raw) {
    this.raw = raw;
    this.session = DriverProbe.of(raw, "org.h2.jdbc.JdbcConnection", "getSession");
  }

  @Override
  public <T> T within(long nanos, Statement running, Engine.Work<T> work) throws SQLException {
    int callers = timeout();
    int ours = (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(nanos) + 1);
    if (callers > 0 && callers <= ours) {
      return work.run();
    }
    setTimeout(ours);
    long start = System.nanoTime();
    try {
      T sent = work.run();
      if (isLazy(running)) {
        reachFirstRow(sent instanceof ResultSet rows ? rows : running.getResultSet());
      }
      return sent;
    } catch (SQLException e) {
      boolean due = System.nanoTime() - start >= nanos;
      throw due && Failures.hasState(e, "57014") ? new Overrun(e) : e;
    } finally {
      if (!raw.isClosed()) {
        setTimeout(callers);
      }
    }
  }

  @Override
  public boolean isLazy(Statement statement) {
    if (lazy == null) {
      lazy = Boolean.TRUE.equals(ask("isLazyQueryExecution"));
    }
    return lazy;
  }

  private static void reachFirstRow(@Nullable ResultSet rows) throws SQLException {
    if (rows != null && !rows.isClosed()) {
      rows.isBeforeFirst();
    }
  }

  private int timeout() throws SQLException {
    if (ask("getQueryTimeout") instanceof Integer millis) {
      return millis;
    }
    String sql =
        "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'QUERY_TIMEOUT'";
    return Integer.parseInt(new Queries(raw).plain(sql).get(0).text(0));
  }

  private void setTimeout(int millis) throws SQLException {
    Object embedded = session.read();
    try {
      if (embedded != null) {
        embedded.getClass().getMethod("setQueryTimeout", int.class).invoke(embedded, millis);
        return;
      }
    } catch (ReflectiveOperationException ignored) {
      // A session over TCP. SET works everywhere, but makes all sessions prepare their texts anew.
    }
    try (Statement statement = raw.createStatement()) {
      statement.execute("SET QUERY_TIMEOUT " + millis);
    }
  }

  /** What a getter of an embedded session returns; null for any other session. */
  private @Nullable Object ask(String getter) {
    Object embedded = session.read();
    try {
      return embedded == null ? null : embedded.getClass().getMethod(getter).invoke(embedded);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}

package dev.unknot.dialect.h2;

import dev.unknot.dialect.DriverProbe;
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
  public ResultSet run(Text text, long nanos, Sender sender, Reader reader) throws SQLException {
    // Before the timeout is read, since the statement's own is the session's.
    Statement statement = sender.prepare(text.sql());
    int callers = nanos == 0 ? 0 : timeout();
    boolean lowers = nanos > 0 && (callers == 0 || TimeLimiter.millis(nanos) < callers);
    if (lowers) {
      setTimeout(TimeLimiter.millis(nanos));
    }
    long start = System.nanoTime();
    try {
      sender.execute(statement, text.sql());
      ResultSet rows = statement.getResultSet();
      if (isLazy(statement)) {
        // Has H2 look for the first row.
        rows.isBeforeFirst();
      }
      reader.read(rows);
      return rows;
    } catch (SQLException e) {
      long spent = System.nanoTime() - start;
      if (e instanceof Overrun || !Failures.hasState(e, "57014")) {
        throw e;
      }
      long limit = lowers ? nanos : TimeUnit.MILLISECONDS.toNanos(timeout());
      throw limit > 0 && spent >= limit ? new Overrun(e) : e;
    } finally {
      if (lowers && !raw.isClosed()) {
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

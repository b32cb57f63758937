package dev.unknot.dialect.postgres;

import dev.unknot.dialect.Failures;
import dev.unknot.dialect.TimeLimiter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;

/** Lowers {@code statement_timeout} for the one statement, and never raises it. */
final class PostgresLimiter implements TimeLimiter {
  private static final String LIMIT =
      "(pg_catalog.date_part('epoch',"
          + " pg_catalog.current_setting('statement_timeout')::interval) * 1000)::int4";

  private final Connection raw;
  private final TransactionGuard guard;

  PostgresLimiter(Connection raw, TransactionGuard guard) {
    this.raw = raw;
    this.guard = guard;
  }

  @Override
  public ResultSet run(Text text, long nanos, Sender sender, Reader reader) throws SQLException {
    TransactionGuard.Setting budget =
        nanos == 0
            ? null
            : new TransactionGuard.Setting(
                "statement_timeout",
                "LEAST(NULLIF(" + LIMIT + ", 0), " + TimeLimiter.millis(nanos) + ")::text");
    long start = System.nanoTime();
    try {
      return guard.send(text, budget, sender, reader);
    } catch (SQLException e) {
      // Only its message, which may be translated, tells a timeout from someone's cancel.
      long spent = System.nanoTime() - start;
      if (!(e instanceof Overrun)
          && Failures.hasState(e, "57014")
          && ((nanos > 0 && spent >= nanos) || spent >= sessionLimit())) {
        throw new Overrun(e);
      }
      throw e;
    }
  }

  private long sessionLimit() {
    try {
      long millis = guard.queryWithoutBegin("SELECT " + LIMIT).get(0).number(0);
      return millis > 0 ? TimeUnit.MILLISECONDS.toNanos(millis) : Long.MAX_VALUE;
    } catch (SQLException lost) {
      return Long.MAX_VALUE;
    }
  }

  @Override
  public void finish() throws SQLException {
    guard.finish();
  }

  @Override
  public boolean isLazy(Statement statement) throws SQLException {
    return statement.getFetchSize() > 0 && !raw.getAutoCommit();
  }
}

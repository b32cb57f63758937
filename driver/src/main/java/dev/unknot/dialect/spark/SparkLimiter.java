package dev.unknot.dialect.spark;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;

/**
 * Has the server enforce the budget, rounded up to whole seconds. A cancel would be coarser still:
 * Hive's driver sends it only when its poll for the result returns, after up to five seconds.
 */
final class SparkLimiter implements TimeLimiter {
  private final SparkSettings.Reader settings;

  SparkLimiter(SparkSettings.Reader settings) {
    this.settings = settings;
  }

  @Override
  public <T> T within(long nanos, Statement running, Engine.Work<T> work) throws SQLException {
    int callers = running.getQueryTimeout();
    long seconds = TimeUnit.NANOSECONDS.toSeconds(nanos - 1) + 1;
    if (seconds >= (callers > 0 ? callers : Integer.MAX_VALUE)) {
      return work.run();
    }
    long start = System.nanoTime();
    running.setQueryTimeout((int) seconds);
    try {
      return work.run();
    } catch (SQLTimeoutException e) {
      // An earlier timeout is the server's own.
      throw System.nanoTime() - start >= nanos ? new Overrun(e) : e;
    } finally {
      running.setQueryTimeout(callers);
    }
  }

  @Override
  public boolean isLazy(Statement statement) throws SQLException {
    return settings.latest().collectsIncrementally();
  }
}

package dev.unknot.dialect.spark;

import dev.unknot.dialect.TimeLimiter;
import java.sql.ResultSet;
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
  public ResultSet run(Text text, long nanos, Sender sender, Reader reader) throws SQLException {
    Statement statement = sender.prepare(text.sql());
    if (nanos > 0) {
      statement.setQueryTimeout(
          (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toSeconds(nanos - 1) + 1));
    }
    try {
      sender.execute(statement, text.sql());
      return reader.readFrom(statement);
    } catch (SQLTimeoutException e) {
      throw new Overrun(e);
    }
  }

  @Override
  public boolean isLazy(Statement statement) throws SQLException {
    return settings.latest().collectsIncrementally();
  }
}

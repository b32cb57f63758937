package dev.unknot.jdbc.shadow;

import dev.unknot.jdbc.forward.ForwardingResultSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Adds the wait for each row to a query's time, but not what the application does in between. */
final class TimedResultSet extends ForwardingResultSet {
  private final Statement statement;
  private final WatchedStatement watch;

  TimedResultSet(ResultSet rows, Statement statement, WatchedStatement watch) {
    super(rows);
    this.statement = statement;
    this.watch = watch;
  }

  boolean wraps(ResultSet rows) {
    return raw.equals(rows);
  }

  @Override
  public boolean next() throws SQLException {
    long start = System.nanoTime();
    boolean more = false;
    try {
      more = raw.next();
      return more;
    } finally {
      watch.spent(System.nanoTime() - start);
      if (!more) {
        watch.finish();
      }
    }
  }

  @Override
  public void close() throws SQLException {
    raw.close();
    watch.finish();
  }

  @Override
  public Statement getStatement() throws SQLException {
    // Drivers differ on whether a closed result may be asked.
    raw.getStatement();
    return statement;
  }
}

package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Writes the budget into the statement: as SET STATEMENT for MariaDB, and as a hint for MySQL. */
final class MySqlLimiter implements TimeLimiter {
  private static final Set<Integer> TIMED_OUT = Set.of(1969, 3024);

  /** Reported in place of whatever stopped a sort, or InnoDB's own {@code COUNT(*)} of a table. */
  private static final Set<Integer> STOPPED = Set.of(1028, 1317);

  /** How MariaDB names the cause if that was a limit on the rows to be read. */
  private static final String ROW_LIMIT = "LIMIT ROWS EXAMINED";

  /** MariaDB can crash if its timer fires while it weighs this plan. */
  private static final String NO_SPLIT = ", optimizer_switch = 'split_materialized=off'";

  private final Engine engine;
  private final boolean mariaDb;
  private final LongSupplier sessionLimit;

  MySqlLimiter(Engine engine, boolean mariaDb, LongSupplier sessionLimit) {
    this.sessionLimit = sessionLimit;
    this.engine = engine;
    this.mariaDb = mariaDb;
  }

  @Override
  public ResultSet run(Text text, long nanos, Sender sender, Reader reader) throws SQLException {
    int millis = TimeLimiter.millis(nanos);
    long limit = nanos > 0 ? TimeUnit.MILLISECONDS.toNanos(millis) : sessionLimit.getAsLong();
    String sql = nanos == 0 ? text.sql() : limited(text, millis);
    long start = System.nanoTime();
    ResultSet rows;
    try {
      Statement statement = sender.prepare(sql);
      start = System.nanoTime();
      sender.execute(statement, sql);
      rows = reader.readFrom(statement);
    } catch (SQLException e) {
      if (TIMED_OUT.contains(e.getErrorCode())
          || (STOPPED.contains(e.getErrorCode())
              && (isOver(limit, start) || String.valueOf(e.getMessage()).contains(ROW_LIMIT)))) {
        throw new Overrun(e);
      }
      throw e;
    }
    // A subquery that is stopped just before its statement ends can give NULL, and no error.
    if (isOver(limit, start)) {
      rows.close();
      throw new Overrun(null);
    }
    return rows;
  }

  private static boolean isOver(long limit, long start) {
    return limit > 0 && System.nanoTime() - start >= limit;
  }

  private String limited(Text text, int millis) {
    StringBuilder sql = new StringBuilder(text.sql());
    if (!mariaDb) {
      return sql.insert(text.afterSelect(), " /*+ MAX_EXECUTION_TIME(" + millis + ") */")
          .toString();
    }
    // Of two SET STATEMENTs only the inner one counts, and the driver limits rows by an outer one.
    String rows = text.maxRows() > 0 ? ", sql_select_limit = " + text.maxRows() : "";
    String seconds = BigDecimal.valueOf(millis, 3).toPlainString();
    return sql.insert(
            text.start(),
            "SET STATEMENT max_statement_time = " + seconds + NO_SPLIT + rows + " FOR ")
        .toString();
  }

  @Override
  public boolean isLazy(Statement statement) throws SQLException {
    return engine.blocksConnection(statement.getFetchSize());
  }
}

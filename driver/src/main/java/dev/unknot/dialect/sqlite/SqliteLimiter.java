package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Uses the progress handler, which stops one statement. Where that is out of reach or in use by the
 * application, it cancels, which stops every open statement of the connection.
 */
final class SqliteLimiter implements TimeLimiter {
  private static final int SQLITE_INTERRUPT = 9;

  private final Connection raw;

  SqliteLimiter(Connection raw) {
    this.raw = raw;
  }

  @Override
  public ResultSet run(Text text, long nanos, Sender sender, Reader reader) throws SQLException {
    Statement statement = sender.prepare(text.sql());
    Engine.Work<ResultSet> work =
        () -> {
          sender.execute(statement, text.sql());
          return reader.readFrom(statement);
        };
    if (nanos == 0) {
      return work.run();
    }
    return sparesOtherResults()
        ? Deadline.enforce(raw, nanos, work)
        : new Alarm(statement::cancel, nanos).watch(work, SqliteLimiter::isInterrupt);
  }

  @Override
  public boolean sparesOtherResults() {
    try {
      return Deadline.canBeSet(raw);
    } catch (LinkageError e) {
      // SQLite's driver is in a class loader that ours cannot see.
      return false;
    }
  }

  @Override
  public boolean isLazy(Statement statement) {
    return true;
  }

  static boolean isInterrupt(SQLException failure) {
    return (failure.getErrorCode() & 0xff) == SQLITE_INTERRUPT;
  }
}

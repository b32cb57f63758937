package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.TimeLimiter;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

/** A progress handler. This is the one class that links against a database's driver. */
final class Deadline extends ProgressHandler {
  /** Instructions between two looks at the clock: about a tenth of a millisecond. */
  private static final int INTERVAL = 10_000;

  private final Thread owner = Thread.currentThread();
  private final long due;
  private boolean struck;

  private Deadline(long nanos) {
    this.due = System.nanoTime() + nanos;
  }

  /** A connection has one handler, and the application's own could not be put back. */
  static boolean canBeSet(Connection raw) {
    try {
      if (!raw.isWrapperFor(SQLiteConnection.class)) {
        return false;
      }
      Object database = raw.unwrap(SQLiteConnection.class).getDatabase();
      Field handler = database.getClass().getDeclaredField("progressHandler");
      return handler.trySetAccessible() && handler.getLong(database) == 0;
    } catch (SQLException | ReflectiveOperationException e) {
      return false;
    }
  }

  static <T> T enforce(Connection raw, long nanos, Engine.Work<T> work) throws SQLException {
    Connection vendors = raw.unwrap(SQLiteConnection.class);
    Deadline deadline = new Deadline(nanos);
    setHandler(vendors, INTERVAL, deadline);
    try {
      return work.run();
    } catch (SQLException e) {
      throw deadline.struck && SqliteLimiter.isInterrupt(e) ? new TimeLimiter.Overrun(e) : e;
    } finally {
      if (!vendors.isClosed()) {
        clearHandler(vendors);
      }
    }
  }

  @Override
  protected int progress() {
    if (!owner.equals(Thread.currentThread()) || System.nanoTime() - due < 0) {
      return 0;
    }
    struck = true;
    return 1;
  }
}

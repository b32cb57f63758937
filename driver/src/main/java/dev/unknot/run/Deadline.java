package dev.unknot.run;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;

/** The caller's timeout and cancel, which hold for all the texts of one execution together. */
final class Deadline {
  private final Caller caller;
  private final long started = System.nanoTime();
  private final int seconds;
  private boolean shortened;

  Deadline(Caller caller) throws SQLException {
    this.caller = caller;
    this.seconds = caller.timeout();
  }

  long spent() {
    return System.nanoTime() - started;
  }

  /** The timeout in nanoseconds, or 0. */
  long timeout() {
    return TimeUnit.SECONDS.toNanos(seconds);
  }

  long left() {
    return seconds == 0 ? Long.MAX_VALUE : timeout() - spent();
  }

  boolean isOver() {
    return caller.isCancelled() || left() <= 0;
  }

  /** Leaves the next text what remains of the timeout, in JDBC's whole seconds. */
  void beforeText() throws SQLException {
    // A driver that had nothing to cancel at the time will not remember the request.
    if (caller.isCancelled()) {
      throw new SQLException("The statement was cancelled.", "57014");
    }
    long gone = TimeUnit.NANOSECONDS.toSeconds(spent());
    if (seconds > 0 && gone > 0) {
      shortened = true;
      caller.setQueryTimeout((int) Math.max(1, seconds - gone));
    }
  }

  void restore() throws SQLException {
    if (shortened && !caller.original().isClosed()) {
      caller.setQueryTimeout(seconds);
    }
  }
}

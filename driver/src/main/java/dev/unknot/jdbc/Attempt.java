package dev.unknot.jdbc;

import dev.unknot.dialect.Engine.Work;
import dev.unknot.jdbc.describe.Overlay;
import dev.unknot.jdbc.route.Query;
import dev.unknot.jdbc.route.Rewrite;
import dev.unknot.jdbc.route.RewritingRouter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;

/** One execution of a rewrite, and the way back to the original if it fails. */
final class Attempt {
  private final ProxyStatement statement;
  private final RewritingRouter router;
  private final Query query;
  private final Rewrite rewrite;
  private final Work<?> original;
  private final long started = System.nanoTime();
  private boolean recoverable = true;

  Attempt(
      ProxyStatement statement,
      RewritingRouter router,
      Query query,
      Rewrite rewrite,
      Work<?> original) {
    this.statement = statement;
    this.router = router;
    this.query = query;
    this.rewrite = rewrite;
    this.original = original;
  }

  Overlay overlay() {
    return rewrite.overlay();
  }

  /** Rules out a later recovery, because the original would no longer give this result. */
  void expire() {
    recoverable = false;
  }

  /** Runs the original in what is left of the caller's timeout, or throws the failure. */
  <T> T fallBack(SQLException failure, Work<T> work) throws SQLException {
    if (!recoverable || statement.isCancelled() || !router.allowsFallback(failure)) {
      throw failure;
    }
    Statement raw = statement.returnToOriginal();
    int timeout = raw.getQueryTimeout();
    long spent = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started);
    if (timeout == 0 || spent == 0) {
      return work.run();
    }
    if (spent >= timeout) {
      throw failure;
    }
    raw.setQueryTimeout(timeout - (int) spent);
    try {
      return work.run();
    } finally {
      if (!raw.isClosed()) {
        raw.setQueryTimeout(timeout);
      }
    }
  }

  /** The original's result, in place of a rewrite's that failed before its first row. */
  ResultSet recover(SQLException failure) throws SQLException {
    Object sent = fallBack(failure, original);
    return sent instanceof ResultSet rows ? rows : statement.returnToOriginal().getResultSet();
  }

  /** Records that the rewrite was at fault, which is known once the original has succeeded. */
  void blame(SQLException failure) {
    router.demote(query, failure);
  }
}

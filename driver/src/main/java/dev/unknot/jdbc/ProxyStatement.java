package dev.unknot.jdbc;

import dev.unknot.dialect.Engine.Work;
import dev.unknot.jdbc.route.Query;
import dev.unknot.jdbc.route.Rewrite;
import dev.unknot.jdbc.route.RewritingRouter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What every kind of statement shares: sending an original or its rewrite, and the results. */
class ProxyStatement extends TextExecutions implements Query.Caller {
  final ProxyConnection connection;

  /** The driver's statement that ran last: {@link #raw}, or one prepared for a rewrite. */
  private volatile Statement active;

  /** A statement that planning has sent on behalf of this one. */
  private volatile @Nullable Statement watched;

  private volatile boolean cancelled;
  private @Nullable Attempt attempt;
  private @Nullable ProxyResultSet result;
  private @Nullable ProxyResultSet keys;
  private boolean explained;

  ProxyStatement(Statement raw, ProxyConnection connection) {
    super(raw);
    this.connection = connection;
    this.active = raw;
  }

  /** Sends a rewrite, after {@link #activate} if it does so on another statement. */
  @FunctionalInterface
  interface Sender<T> {
    T send(Rewrite rewrite) throws SQLException;
  }

  /** Runs a candidate: as its rewrite if it has one that may be sent now, or else as written. */
  final <T> T send(RewritingRouter router, Query query, Work<T> original, Sender<T> rewritten)
      throws SQLException {
    begin();
    if (router.leavesAlone(query) || obstacle(query) != null) {
      return original.run();
    }
    cancelled = false;
    Rewrite rewrite = router.route(query);
    if (cancelled) {
      // The driver had nothing to cancel yet, and will not remember the request.
      throw new SQLException("The statement was cancelled.", "57014");
    }
    if (rewrite == null) {
      return original.run();
    }
    Attempt trying = new Attempt(this, router, query, rewrite, original);
    try {
      T sent = router.attempt(() -> rewritten.send(rewrite));
      attempt = trying;
      return sent;
    } catch (SQLException e) {
      T sent = trying.fallBack(e, original);
      trying.blame(e);
      return sent;
    }
  }

  /** Why this statement cannot be rewritten just now, whatever its plan; null if it can. */
  @Nullable String obstacle(Query query) throws SQLException {
    if (raw.isClosed()) {
      return "the statement is closed";
    }
    if (raw.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE || hasCursorName()) {
      return "the result can be updated";
    }
    if (raw.getResultSetType() == ResultSet.TYPE_SCROLL_SENSITIVE) {
      return "the result's rows can be refreshed from their table";
    }
    if (!processesEscapes() && query.sql().indexOf('{') >= 0) {
      return "escape processing is off";
    }
    return connection.isStreaming() ? "a streaming result is open on the connection" : null;
  }

  /** Answers EXPLAIN REWRITE for a query, which is not run. */
  final ResultSet explain(Query query) throws SQLException {
    ProxyResultSet earlier = result;
    begin();
    if (earlier != null && !raw.isCloseOnCompletion()) {
      earlier.close();
    }
    result = new ExplainResultSet(connection.explain(query, this), this);
    explained = true;
    return result;
  }

  /** Forgets the last execution, and closes its result where the driver would not. */
  @Override
  final void begin() throws SQLException {
    ProxyResultSet earlier = result;
    result = null;
    keys = null;
    if (earlier != null && (explained || connection.isStreaming(this) || isOnRewrite())) {
      closeUnlessCompleting(earlier);
    }
    connection.stoppedStreaming(this);
    explained = false;
    expireAttempt();
    attempt = null;
    if (isOnRewrite()) {
      active = raw;
    }
  }

  /** Closing the result of {@link #raw} would close a statement that closes on completion. */
  private void closeUnlessCompleting(ProxyResultSet earlier) throws SQLException {
    if (explained || isOnRewrite() || !raw.isCloseOnCompletion()) {
      earlier.close();
    }
  }

  /** Makes a statement prepared for a rewrite the one that results and cancels belong to. */
  final void activate(Statement forRewrite) {
    active = forRewrite;
  }

  final Statement returnToOriginal() {
    active = raw;
    return raw;
  }

  final void expireAttempt() {
    if (attempt != null) {
      attempt.expire();
    }
  }

  final boolean isCancelled() {
    return cancelled;
  }

  final @Nullable ProxyResultSet lastResult() {
    return result;
  }

  @SuppressWarnings("ReferenceEquality") // Drivers' statements are compared by identity.
  private boolean isOnRewrite() {
    return active != raw;
  }

  @Override
  final @Nullable ResultSet opened(@Nullable ResultSet rows) throws SQLException {
    return opened(rows != null) ? current(rows) : null;
  }

  @Override
  final boolean opened(boolean hasResult) throws SQLException {
    connection.executed(this, hasResult ? active : null);
    return hasResult;
  }

  /** Wraps a result that the driver made on its own account. */
  final ResultSet adopt(ResultSet rows) {
    result = new ProxyResultSet(rows, this);
    return result;
  }

  private @Nullable ResultSet current(@Nullable ResultSet rows) {
    if (rows == null) {
      return null;
    }
    if (result == null || !result.wraps(rows)) {
      result =
          attempt == null
              ? new ProxyResultSet(rows, this)
              : new RewrittenResultSet(rows, this, attempt);
    }
    return result;
  }

  final void drained(ProxyResultSet rows) {
    if (rows.equals(result)) {
      connection.stoppedStreaming(this);
    }
  }

  final void closed(ProxyResultSet rows) throws SQLException {
    if (!rows.equals(result)) {
      return;
    }
    connection.stoppedStreaming(this);
    // The driver does not know that this result belongs to the caller's statement.
    if ((explained || isOnRewrite()) && !raw.isClosed() && raw.isCloseOnCompletion()) {
      close();
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    return explained && !raw.isClosed() ? result : current(active.getResultSet());
  }

  @Override
  public final int getUpdateCount() throws SQLException {
    return explained ? -1 : active.getUpdateCount();
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    return explained ? -1 : active.getLargeUpdateCount();
  }

  @Override
  public final boolean getMoreResults() throws SQLException {
    return explained ? getMoreResults(CLOSE_CURRENT_RESULT) : opened(active.getMoreResults());
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    if (!explained) {
      return opened(active.getMoreResults(current));
    }
    if (result != null && current != KEEP_CURRENT_RESULT) {
      result.close();
    }
    result = null;
    return false;
  }

  @Override
  public final @Nullable ResultSet getGeneratedKeys() throws SQLException {
    ResultSet rows = active.getGeneratedKeys();
    if (rows == null) {
      return null;
    }
    if (keys == null || !keys.wraps(rows)) {
      keys = new ProxyResultSet(rows, this);
    }
    return keys;
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    return active.getWarnings();
  }

  @Override
  public final void clearWarnings() throws SQLException {
    active.clearWarnings();
  }

  @Override
  public final Connection getConnection() throws SQLException {
    // Drivers differ on whether a closed statement may be asked.
    raw.getConnection();
    return connection;
  }

  @Override
  public final void cancel() throws SQLException {
    cancelled = true;
    Statement ours = watched;
    if (ours != null && !ours.isClosed()) {
      ours.cancel();
    }
    active.cancel();
  }

  @Override
  public final void watch(Statement ours) throws SQLException {
    ours.setQueryTimeout(raw.getQueryTimeout());
    watched = ours;
  }

  @Override
  public void close() throws SQLException {
    raw.close();
    connection.stoppedStreaming(this);
    if (explained && result != null) {
      result.close();
    }
  }
}

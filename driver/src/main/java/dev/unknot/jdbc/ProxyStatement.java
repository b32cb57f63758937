package dev.unknot.jdbc;

import dev.unknot.ledger.Decline;
import dev.unknot.run.Course;
import dev.unknot.run.Query;
import dev.unknot.run.RewritingRouter;
import dev.unknot.run.describe.Overlay;
import dev.unknot.run.monitor.Monitor;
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
  private @Nullable Attempt<?> attempt;
  private @Nullable ProxyResultSet result;
  private @Nullable ProxyResultSet keys;
  private boolean explained;
  private boolean holdsResult;

  ProxyStatement(Statement raw, ProxyConnection connection) {
    super(raw);
    this.connection = connection;
    this.active = raw;
  }

  /** Runs a candidate: as a rewrite if it has one that may be sent now, or else as written. */
  final <T> T send(RewritingRouter router, Query query, Sender<T> sender) throws SQLException {
    begin();
    if (cancelled) {
      cancelled = false;
    }
    Course course = router.course(query);
    Attempt<T> trying = new Attempt<>(this, router, course, sender);
    if (Monitor.isSwitchedOff()) {
      course.decline(Decline.SWITCHED_OFF);
    } else if (!course.staysAsWritten()) {
      if (obstacle(query) == null) {
        course.open(raw, !connection.hasOpenResult());
        checkNotCancelled();
      } else {
        course.decline(Decline.OPTIONS);
      }
    }
    T sent = trying.run();
    attempt = trying;
    return sent;
  }

  /** A driver that had nothing to cancel at the time will not remember the request. */
  final void checkNotCancelled() throws SQLException {
    if (cancelled) {
      throw new SQLException("The statement was cancelled.", "57014");
    }
  }

  /** Why this statement cannot be rewritten just now, whatever its plan; null if it can. */
  @Nullable String obstacle(Query query) throws SQLException {
    if (raw.isClosed()) {
      return "the statement is closed";
    }
    if (isUpdatable() || hasCursorName()) {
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

  @Override
  final boolean driverHidesTimeouts() throws SQLException {
    return connection.hidesTimeouts();
  }

  private boolean isUpdatable() {
    try {
      return raw.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE;
    } catch (SQLException unsupported) {
      // Hive's driver, whose results are all read-only.
      return false;
    }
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
    connection.awaitBudget();
    ProxyResultSet earlier = result;
    result = null;
    keys = null;
    if (earlier != null && (explained || connection.isStreaming(this) || isOnRewrite())) {
      closeUnlessCompleting(earlier);
    }
    resultEnded();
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

  /** Makes this the driver's statement that results and cancels belong to. */
  final void activate(Statement running) {
    if (!active.equals(running)) {
      active = running;
    }
  }

  final Statement active() {
    return active;
  }

  final Statement original() {
    return raw;
  }

  /** Notes that the last result has been read to its end, closed or given up. */
  private void resultEnded() {
    connection.stoppedStreaming(this);
    holdResult(false);
    Meter meter = attempt == null ? null : attempt.meter();
    if (meter != null) {
      meter.end();
    }
  }

  private void holdResult(boolean holds) {
    if (holdsResult != holds) {
      holdsResult = holds;
      connection.countOpenResults(holds ? 1 : -1);
    }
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
    holdResult(hasResult);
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
      Overlay overlay = attempt == null ? null : attempt.overlay();
      result =
          attempt == null || overlay == null
              ? new ProxyResultSet(rows, this)
              : new RewrittenResultSet(rows, this, attempt, overlay);
      result.meter = attempt == null ? null : attempt.meter();
    }
    return result;
  }

  final void drained(ProxyResultSet rows) {
    if (rows.equals(result)) {
      resultEnded();
    }
  }

  final void closed(ProxyResultSet rows) throws SQLException {
    if (!rows.equals(result)) {
      return;
    }
    resultEnded();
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
      cancel(ours);
    }
    cancel(active);
  }

  /** Connector/J throws if the statement is closed meanwhile, as ours are when they have run. */
  private static void cancel(Statement statement) throws SQLException {
    try {
      statement.cancel();
    } catch (RuntimeException e) {
      if (!statement.isClosed()) {
        throw e;
      }
    }
  }

  @Override
  public final void watch(Statement ours) throws SQLException {
    ours.setQueryTimeout(timeout());
    watched = ours;
  }

  @Override
  public void close() throws SQLException {
    raw.close();
    resultEnded();
    if (explained && result != null) {
      result.close();
    }
  }
}

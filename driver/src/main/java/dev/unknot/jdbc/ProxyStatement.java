package dev.unknot.jdbc;

import dev.unknot.run.Answer;
import dev.unknot.run.Original;
import dev.unknot.run.Query;
import dev.unknot.run.Runner;
import dev.unknot.run.WriteExecution;
import dev.unknot.run.describe.Overlay;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every kind of statement shares: which of the driver's has run, and its results. */
class ProxyStatement extends TextExecutions {
  final ProxyConnection connection;
  private final Twin.@Nullable Maker maker;
  private final int catalogsSet;
  private @Nullable Twin twin;

  /** The driver's statement that ran last: {@link #raw}, or the twin. */
  private volatile Statement active;

  /** A statement that has been sent on behalf of this one. */
  private volatile @Nullable Statement watched;

  private volatile boolean cancelled;
  private @Nullable Answer answer;
  private @Nullable ProxyResultSet result;
  private @Nullable ProxyResultSet keys;

  /** The last execution's result, until the driver has closed it by running the next. */
  private @Nullable ProxyResultSet earlier;

  /** Whether {@link #getResultSet} is yet to give {@link #result}, which some drivers give once. */
  private boolean onOffer;

  private boolean explained;
  private boolean holdsResult;

  ProxyStatement(Statement raw, ProxyConnection connection, Twin.@Nullable Maker maker) {
    super(raw);
    this.connection = connection;
    this.maker = maker;
    this.catalogsSet = connection.catalogsSet();
    this.active = raw;
  }

  /** Has a query run, and gives the driver's result if there is one. */
  final @Nullable ResultSet send(Runner runner, Query query, long template, Original original)
      throws SQLException {
    reset();
    if (cancelled) {
      cancelled = false;
    }
    Answer given = runner.execute(query, template, original);
    answer = given.isPlain() ? null : given;
    if (watched != null) {
      watched = null;
    }
    earlier = null;
    return given.rows();
  }

  /** Has a write run that holds a query, on this statement or on its twin. */
  final <T> T write(Runner runner, Query query, long template, WriteExecution.Send<T> send)
      throws SQLException {
    reset();
    cancelled = false;
    try {
      return WriteExecution.run(
          runner, query, template, send, () -> send.run(backOnOriginal(), query.sql()));
    } finally {
      watched = null;
    }
  }

  /** Answers EXPLAIN REWRITE for a query, which is not run. */
  final ResultSet explain(Query query) throws SQLException {
    reset();
    closeEarlier();
    result = new ExplainResultSet(connection.explain(query, this), this);
    explained = true;
    return result;
  }

  @Override
  final void begin(@Nullable String sql) throws SQLException {
    reset();
    connection.activity.starts(sql);
  }

  /** Forgets the last execution, and closes its result where the driver would not. */
  private void reset() throws SQLException {
    ProxyResultSet last = result;
    result = null;
    keys = null;
    earlier = last == null || last.isClosedByCaller() ? null : last;
    if (last != null && (explained || isOnTwin())) {
      last.close();
    } else if (connection.isStreaming(this)) {
      closeEarlier();
    }
    resultEnded();
    explained = false;
    onOffer = false;
    answer = null;
    backOnOriginal();
  }

  /** Closing the result of {@link #raw} would close a statement that closes on completion. */
  private void closeEarlier() throws SQLException {
    ProxyResultSet last = earlier;
    earlier = null;
    if (last != null && !last.isClosed() && !raw.isCloseOnCompletion()) {
      last.close();
    }
  }

  /** Makes the caller's own statement the one that results and cancels belong to. */
  final Statement backOnOriginal() {
    if (isOnTwin()) {
      active = raw;
    }
    return raw;
  }

  @SuppressWarnings("ReferenceEquality") // Drivers' statements are compared by identity.
  final boolean isOnTwin() {
    return active != raw;
  }

  @Override
  public final Statement twin(String sql, Object meaning) throws SQLException {
    closeEarlier();
    if (twin == null) {
      twin = new Twin(Objects.requireNonNull(maker), this instanceof PreparedStatement);
    }
    watched = null;
    Statement second = twin.forText(sql, meaning, this);
    active = second;
    return second;
  }

  @Override
  public final void dropTwin() throws SQLException {
    if (twin != null) {
      twin.close();
    }
  }

  @Override
  public final @Nullable String obstacle(String sql) throws SQLException {
    if (raw.isClosed()) {
      return "the statement is closed";
    } else if (isUpdatable() || hasCursorName()) {
      return "the result can be updated";
    } else if (raw.getResultSetType() == ResultSet.TYPE_SCROLL_SENSITIVE) {
      return "the result's rows can be refreshed from their table";
    } else if (!processesEscapes() && sql.indexOf('{') >= 0) {
      return "escape processing is off";
    } else if (catalogsSet != connection.catalogsSet()) {
      // Connector/J runs a statement in the database where it was made.
      return "the catalogue has been set since the statement was made";
    }
    return connection.isStreaming() ? "a streaming result is open on the connection" : null;
  }

  private boolean isUpdatable() {
    try {
      return raw.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE;
    } catch (SQLException unsupported) {
      // Hive's driver, whose results are all read-only.
      return false;
    }
  }

  @Override
  final boolean driverHidesTimeouts() throws SQLException {
    return connection.hidesTimeouts();
  }

  @Override
  public final boolean isCancelled() {
    return cancelled;
  }

  @Override
  public final boolean isAlone() {
    return !connection.hasOpenResult();
  }

  /** Notes that the last result has been read to its end, closed or given up. */
  private void resultEnded() {
    connection.stoppedStreaming(this);
    holdResult(false);
    if (answer != null) {
      answer.end();
    }
  }

  private void holdResult(boolean holds) {
    if (holdsResult != holds) {
      holdsResult = holds;
      connection.countOpenResults(holds ? 1 : -1);
    }
  }

  final @Nullable ProxyResultSet lastResult() {
    return result;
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

  /** Keeps a result for {@link #getResultSet}, and tells whether there is one. */
  final boolean offered(@Nullable ResultSet rows) throws SQLException {
    onOffer = opened(rows) != null;
    return onOffer;
  }

  /** Wraps a result that the driver made on its own account. */
  final ResultSet adopt(ResultSet rows) {
    result = new ProxyResultSet(rows, this);
    return result;
  }

  private @Nullable ResultSet current(@Nullable ResultSet rows) {
    if (rows == null) {
      return null;
    } else if (result == null || !result.wraps(rows)) {
      Answer given = result == null ? answer : null;
      Overlay overlay = given == null ? null : given.overlay();
      result =
          overlay == null
              ? new ProxyResultSet(rows, this)
              : new RewrittenResultSet(rows, this, overlay);
      result.watcher = given != null && given.isWatched() ? given : null;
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
    if ((explained || isOnTwin()) && !raw.isClosed() && raw.isCloseOnCompletion()) {
      close();
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    boolean kept = (explained || onOffer) && !raw.isClosed();
    onOffer = false;
    return kept ? result : current(active.getResultSet());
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
    onOffer = false;
    return explained ? getMoreResults(CLOSE_CURRENT_RESULT) : opened(active.getMoreResults());
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    onOffer = false;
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
    SQLWarning current = active.getWarnings();
    return answer != null && answer.warnings() != null ? answer.warnings() : current;
  }

  @Override
  public final void clearWarnings() throws SQLException {
    active.clearWarnings();
    if (answer != null) {
      answer.clearWarnings();
    }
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
    if (ours != null) {
      cancel(ours);
    }
    cancel(active);
  }

  /** Ours are closed when they have run. Asking first would wait for Connector/J to finish. */
  private void cancel(Statement statement) throws SQLException {
    try {
      statement.cancel();
    } catch (SQLException | RuntimeException e) {
      if (!statement.isClosed() || (e instanceof SQLException && raw.isClosed())) {
        throw e;
      }
    }
  }

  @Override
  public final void watch(Statement ours) throws SQLException {
    // On H2 this is a SET, after which every session prepares its statements again.
    if (ours.getQueryTimeout() != timeout()) {
      ours.setQueryTimeout(timeout());
    }
    watched = ours;
  }

  @Override
  public void close() throws SQLException {
    try {
      dropTwin();
    } finally {
      raw.close();
    }
    resultEnded();
    if (explained && result != null) {
      result.close();
    }
  }
}

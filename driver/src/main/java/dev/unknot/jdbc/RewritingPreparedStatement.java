package dev.unknot.jdbc;

import dev.unknot.jdbc.ProxyConnection.Preparer;
import dev.unknot.run.Rewrite;
import dev.unknot.run.RewritingRouter;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A prepared candidate. Its rewrite runs on a second statement, prepared when first needed. */
final class RewritingPreparedStatement extends RecordingPreparedStatement {
  private final Preparer preparer;
  private final RewritingRouter router;
  private @Nullable PreparedStatement twin;
  private @Nullable Rewrite twinRewrite;

  RewritingPreparedStatement(
      String sql, Preparer preparer, ProxyConnection connection, RewritingRouter router)
      throws SQLException {
    super(sql, preparer.prepare(sql), connection);
    this.preparer = preparer;
    this.router = router;
  }

  @Override
  public @Nullable ResultSet executeQuery() throws SQLException {
    return opened(send(router, query(), new Call<>(PreparedStatement::executeQuery)));
  }

  @Override
  public boolean execute() throws SQLException {
    boolean hasResult = send(router, query(), new Call<Boolean>(PreparedStatement::execute));
    return opened(hasResult);
  }

  @FunctionalInterface
  private interface Method<T> {
    T call(PreparedStatement on) throws SQLException;
  }

  private final class Call<T> implements Sender<T> {
    private final Method<T> method;
    private final @Nullable ProxyResultSet earlier = lastResult();

    Call(Method<T> method) {
      this.method = method;
    }

    @Override
    public Statement ready(@Nullable Rewrite rewrite) throws SQLException {
      return rewrite == null ? prepared : twinFor(rewrite, earlier);
    }

    @Override
    public Statement readyToProbe(@Nullable Rewrite rewrite) throws SQLException {
      return twinFor(rewrite, earlier);
    }

    @Override
    public void stopped() throws SQLException {
      closeTwin();
    }

    @Override
    public T run(Statement statement, @Nullable Rewrite rewrite) throws SQLException {
      return method.call((PreparedStatement) statement);
    }
  }

  /**
   * Our statement for a rewrite or, given null, for the original, with the caller's options and
   * values.
   */
  private PreparedStatement twinFor(@Nullable Rewrite rewrite, @Nullable ProxyResultSet earlier)
      throws SQLException {
    if (earlier != null && !prepared.isCloseOnCompletion()) {
      // If the original gave it, running the twin would not close it.
      earlier.close();
    }
    if (twin == null || rewrite == null || !isSame(rewrite, twinRewrite)) {
      closeTwin();
      twin = preparer.prepare(rewrite == null ? query().sql() : rewrite.sql());
    }
    twinRewrite = rewrite;
    copyOptionsTo(twin);
    bindings.bindTo(twin, rewrite == null ? bindings.markers() : rewrite.markers());
    return twin;
  }

  /** A driver may have resolved the names of a prepared text once and for all. */
  private static boolean isSame(Rewrite rewrite, @Nullable Rewrite other) {
    return other != null
        && rewrite.sql().equals(other.sql())
        && rewrite.session().scope().equals(other.session().scope());
  }

  /** Sets only what differs, since some drivers send a statement to set an option. */
  private void copyOptionsTo(PreparedStatement target) throws SQLException {
    long maxRows = maxRows();
    boolean limitDiffers = target.getMaxRows() != maxRows;
    if (limitDiffers || target.getFetchSize() != prepared.getFetchSize()) {
      // Drivers refuse a fetch size above the limit on rows, but not the other way round.
      target.setMaxRows(0);
      target.setFetchSize(prepared.getFetchSize());
      if (maxRows > Integer.MAX_VALUE) {
        target.setLargeMaxRows(maxRows);
      } else {
        target.setMaxRows((int) maxRows);
      }
    }
    if (hidesTimeout() || target.getQueryTimeout() != timeout()) {
      target.setQueryTimeout(timeout());
    }
    if (maxFieldSize(target) != maxFieldSize(prepared)) {
      target.setMaxFieldSize(prepared.getMaxFieldSize());
    }
    if (target.getFetchDirection() != prepared.getFetchDirection()) {
      target.setFetchDirection(prepared.getFetchDirection());
    }
  }

  private static int maxFieldSize(Statement statement) {
    try {
      return statement.getMaxFieldSize();
    } catch (SQLException unsupported) {
      return 0;
    }
  }

  @Override
  public void addBatch() throws SQLException {
    super.addBatch();
    // Drivers differ on whether values outlast a batch, so the original runs until all are set.
    expireAttempt();
    bindings.clear();
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ProxyResultSet rows = lastResult();
    // The original has not run, so its driver would have to ask the database.
    return rows instanceof RewrittenResultSet && !rows.isClosed()
        ? rows.getMetaData()
        : super.getMetaData();
  }

  @Override
  public void close() throws SQLException {
    try {
      closeTwin();
    } finally {
      super.close();
    }
  }

  private void closeTwin() throws SQLException {
    PreparedStatement closing = twin;
    twin = null;
    if (closing != null) {
      closing.close();
    }
  }
}

package dev.unknot.jdbc;

import dev.unknot.dialect.Engine;
import dev.unknot.jdbc.forward.ForwardingConnection;
import dev.unknot.run.Explanation;
import dev.unknot.run.Query;
import dev.unknot.run.RewritingRouter;
import dev.unknot.run.Router;
import dev.unknot.run.StatementText;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A connection of the database's own driver, whose statements may be rewritten. */
final class ProxyConnection extends ForwardingConnection {
  private final Engine.Work<Router> opener;
  private volatile @Nullable Router opened;
  private @Nullable DatabaseMetaData metaData;
  private volatile @Nullable String driverName;

  /** The statement whose result keeps the connection from running others, if there is one. */
  private @Nullable ProxyStatement streaming;

  private final AtomicInteger openResults = new AtomicInteger();

  /** Held while a statement runs under a time budget. */
  private final ReentrantLock budgetLock = new ReentrantLock();

  ProxyConnection(Connection raw, Engine.Work<Router> opener) {
    super(raw);
    this.opener = opener;
  }

  /** Opened for the first statement, before that runs. */
  private Router router() throws SQLException {
    Router router = opened;
    if (router == null) {
      router = opener.run();
      opened = router;
    }
    return router;
  }

  /** One overload of {@code prepareStatement}, with all but its text. */
  @FunctionalInterface
  interface Preparer {
    PreparedStatement prepare(String sql) throws SQLException;
  }

  /** The router to ask about this text; null if the text is sure to pass unchanged. */
  @Nullable RewritingRouter routerFor(String sql) throws SQLException {
    return router() instanceof RewritingRouter rewriting && rewriting.isCandidate(sql)
        ? rewriting
        : null;
  }

  Explanation explain(Query query, ProxyStatement asking) throws SQLException {
    if (asking.isClosed() || raw.isClosed()) {
      throw new SQLException("The statement is closed.", "HY010");
    }
    if (query.sql().isEmpty()) {
      throw new SQLSyntaxErrorException("EXPLAIN REWRITE needs a statement after it.", "42000");
    }
    String obstacle = asking.obstacle(query);
    if (obstacle != null) {
      return Explanation.unchanged(query.sql(), obstacle, "");
    }
    Explanation explanation = router().explain(query);
    boolean understood = !explanation.planBefore().isEmpty();
    if (!understood && query.values() == null && query.sql().indexOf('?') >= 0) {
      // The text of a prepared statement, pasted into a plain one.
      return router().explain(new Query(query.sql(), new Bindings(), query.maxRows(), asking));
    }
    return explanation;
  }

  /** Notes an execution, and the driver's statement that holds its result if it has one. */
  void executed(ProxyStatement statement, @Nullable Statement withResult) throws SQLException {
    if (withResult != null
        && router() instanceof RewritingRouter rewriting
        && rewriting.blocksConnection(withResult.getFetchSize())) {
      streaming = statement;
    } else {
      // Whatever streamed before has ended or been buffered, or this could not have run.
      streaming = null;
    }
  }

  /** Hive's driver answers {@code getQueryTimeout} with 0, whatever was set. */
  boolean hidesTimeouts() throws SQLException {
    String name = driverName;
    if (name == null) {
      name = String.valueOf(raw.getMetaData().getDriverName());
      driverName = name;
    }
    return name.startsWith("Hive");
  }

  void countOpenResults(int change) {
    openResults.addAndGet(change);
  }

  /** Whether some statement has a result that was neither read to its end nor closed. */
  boolean hasOpenResult() {
    return openResults.get() > 0;
  }

  Lock budgetLock() {
    return budgetLock;
  }

  /** Keeps another thread that shares this connection out of the way of a time budget. */
  void awaitBudget() {
    if (budgetLock.isLocked()) {
      budgetLock.lock();
      budgetLock.unlock();
    }
  }

  void stoppedStreaming(ProxyStatement statement) {
    if (isStreaming(statement)) {
      streaming = null;
    }
  }

  boolean isStreaming(ProxyStatement statement) {
    return statement.equals(streaming);
  }

  boolean isStreaming() {
    return streaming != null;
  }

  private PreparedStatement prepare(String sql, Preparer preparer) throws SQLException {
    RewritingRouter rewriting = routerFor(sql);
    if (rewriting != null) {
      return new RewritingPreparedStatement(sql, preparer, this, rewriting);
    }
    String explained = StatementText.explained(sql);
    return explained == null
        ? new ProxyPreparedStatement(preparer.prepare(sql), this)
        : new ExplainPreparedStatement(explained, preparer, this);
  }

  private CallableStatement callable(CallableStatement call) throws SQLException {
    // Once the call streams a result, the database can no longer be asked what it is.
    router();
    return new ProxyCallableStatement(call, this);
  }

  @Override
  public void close() throws SQLException {
    Router router = opened;
    if (router != null) {
      router.close();
    }
    raw.close();
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    // Asked each time, so that a closed connection fails as the driver has it.
    DatabaseMetaData theirs = raw.getMetaData();
    if (metaData == null) {
      metaData = new ProxyDatabaseMetaData(theirs, this);
    }
    return metaData;
  }

  @Override
  public Statement createStatement() throws SQLException {
    return new PlainStatement(raw.createStatement(), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return new PlainStatement(raw.createStatement(type, concurrency), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return new PlainStatement(raw.createStatement(type, concurrency, holdability), this);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepare(sql, raw::prepareStatement);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, type, concurrency));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int autoGeneratedKeys) throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, autoGeneratedKeys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] columnIndexes) throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, columnIndexes));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] columnNames) throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, columnNames));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return callable(raw.prepareCall(sql));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return callable(raw.prepareCall(sql, type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return callable(raw.prepareCall(sql, type, concurrency, holdability));
  }
}

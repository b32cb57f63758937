package dev.unknot.jdbc;

import dev.unknot.dialect.DriverKind;
import dev.unknot.dialect.Engine;
import dev.unknot.jdbc.forward.ForwardingConnection;
import dev.unknot.run.Activity;
import dev.unknot.run.Explanation;
import dev.unknot.run.Query;
import dev.unknot.run.Runner;
import dev.unknot.run.StatementText;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A connection of the database's own driver, whose statements may be rewritten. */
final class ProxyConnection extends ForwardingConnection {
  final Activity activity;
  private final Engine.Work<Runner.Opened> opener;
  private volatile Runner.@Nullable Opened opened;
  private @Nullable DatabaseMetaData metaData;
  private volatile @Nullable DriverKind driver;

  /** The statement whose result keeps the connection from running others, if there is one. */
  private @Nullable ProxyStatement streaming;

  private final AtomicInteger openResults = new AtomicInteger();

  private int catalogsSet;

  ProxyConnection(Connection raw, Activity activity, Engine.Work<Runner.Opened> opener) {
    super(raw);
    this.activity = activity;
    this.opener = opener;
  }

  /** Opened for the first statement, before that runs. */
  private Runner.Opened opened() throws SQLException {
    Runner.Opened known = opened;
    if (known == null) {
      known = opener.run();
      opened = known;
    }
    return known;
  }

  /** The runner, if there is one and a statement has needed it. */
  private @Nullable Runner runnerSoFar() {
    Runner.Opened known = opened;
    return known == null ? null : known.runner();
  }

  /** One overload of {@code prepareStatement}, with all but its text. */
  @FunctionalInterface
  interface Preparer {
    PreparedStatement prepare(String sql) throws SQLException;
  }

  /** The runner for this text; null if the text is sure to pass unchanged. */
  @Nullable Runner runnerFor(@Nullable String sql) throws SQLException {
    Runner runner = opened().runner();
    return sql != null && StatementText.isQuery(sql) ? runner : null;
  }

  /** The runner for a write that holds a query; null for any other text. */
  @Nullable Runner runnerForWrite(@Nullable String sql) throws SQLException {
    return sql != null && StatementText.isWriteWithQuery(sql) ? opened().runner() : null;
  }

  Explanation explain(Query query, ProxyStatement asking) throws SQLException {
    if (asking.isClosed() || raw.isClosed()) {
      throw new SQLException("The statement is closed.", "HY010");
    }
    if (query.sql().isEmpty()) {
      throw new SQLSyntaxErrorException("EXPLAIN REWRITE needs a statement after it.", "42000");
    }
    Runner runner = opened().runner();
    return runner == null
        ? Explanation.unchanged(query.sql(), opened().reason(), "")
        : runner.explain(query);
  }

  /** Notes an execution, and the driver's statement that holds its result if it has one. */
  void executed(ProxyStatement statement, @Nullable Statement withResult) throws SQLException {
    Runner runner = opened().runner();
    if (withResult != null
        && runner != null
        && runner.blocksConnection(withResult.getFetchSize())) {
      streaming = statement;
    } else {
      // Whatever streamed before has ended or been buffered, or this could not have run.
      streaming = null;
    }
  }

  boolean hidesTimeouts() throws SQLException {
    DriverKind kind = driver;
    if (kind == null) {
      kind = DriverKind.of(raw);
      driver = kind;
    }
    return kind.hidesTimeouts();
  }

  void countOpenResults(int change) {
    openResults.addAndGet(change);
  }

  /** Whether some statement has a result that was neither read to its end nor closed. */
  boolean hasOpenResult() {
    return openResults.get() > 0;
  }

  /** How often the catalogue has been set. */
  int catalogsSet() {
    return catalogsSet;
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

  private PreparedStatement prepare(String sql, Preparer preparer, boolean asksForKeys)
      throws SQLException {
    ProxyPreparedStatement statement = prepare(sql, preparer);
    statement.asksForKeys = asksForKeys;
    return statement;
  }

  private ProxyPreparedStatement prepare(String sql, Preparer preparer) throws SQLException {
    Runner writer = runnerForWrite(sql);
    if (writer != null) {
      return new WritingPreparedStatement(sql, preparer, this, writer);
    }
    Runner runner = runnerFor(sql);
    if (runner != null) {
      return new RewritingPreparedStatement(sql, preparer, this, runner);
    }
    String explained = StatementText.explained(sql);
    return explained == null
        ? new ProxyPreparedStatement(sql, preparer.prepare(sql), this, null)
        : new ExplainPreparedStatement(explained, preparer, this);
  }

  private CallableStatement callable(CallableStatement call) throws SQLException {
    // Once the call streams a result, the database can no longer be asked what it is.
    opened();
    return new ProxyCallableStatement(call, this);
  }

  @Override
  public void close() throws SQLException {
    Runner runner = runnerSoFar();
    if (runner != null) {
      runner.close();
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
    return new PlainStatement(sql -> raw.createStatement(), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return new PlainStatement(sql -> raw.createStatement(type, concurrency), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return new PlainStatement(sql -> raw.createStatement(type, concurrency, holdability), this);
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
    boolean asks = autoGeneratedKeys == Statement.RETURN_GENERATED_KEYS;
    return prepare(sql, text -> raw.prepareStatement(text, autoGeneratedKeys), asks);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] columnIndexes) throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, columnIndexes));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] columnNames) throws SQLException {
    return prepare(sql, text -> raw.prepareStatement(text, columnNames), true);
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

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    Runner runner = runnerSoFar();
    if (runner != null) {
      runner.noticeAutoCommit();
    }
    raw.setAutoCommit(autoCommit);
  }

  @Override
  public void commit() throws SQLException {
    raw.commit();
    activity.endedTransaction();
  }

  @Override
  public void rollback() throws SQLException {
    raw.rollback();
    activity.endedTransaction();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    activity.changedSession();
    catalogsSet++;
    raw.setCatalog(catalog);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    activity.changedSession();
    raw.setSchema(schema);
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    activity.changedSession();
    raw.setTransactionIsolation(level);
  }
}

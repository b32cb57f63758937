package dev.unknot.serve.session;

import dev.unknot.dialect.Product;
import dev.unknot.serve.pool.Options;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.ProtobufMeta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.NullUnmarked;

/**
 * Avatica's requests, as one caller may make them. It never reports a statement or a result as
 * missing in Avatica's own way, to which the stock client reacts by running the SQL again.
 *
 * <p>The methods left to {@link MetaImpl} have no request in the protocol.
 */
@NullUnmarked // Any field of a request may be absent.
public final class ServedMeta extends MetaImpl implements ProtobufMeta {
  @FunctionalInterface
  private interface Call<T> {
    T run() throws SQLException;
  }

  @FunctionalInterface
  private interface Work<T> {
    T run(Executions executions) throws SQLException;
  }

  private static final System.Logger LOG = System.getLogger("dev.unknot.serve");

  private final Sessions sessions;
  private final Caller caller;

  public ServedMeta(Sessions sessions, Caller caller) {
    super(null);
    this.sessions = sessions;
    this.caller = caller;
  }

  @Override
  public void openConnection(ConnectionHandle connection, Map<String, String> info) {
    answer(
        () -> {
          sessions.open(caller, connection.id, info == null ? Map.of() : info);
          return true;
        });
  }

  @Override
  public void closeConnection(ConnectionHandle connection) {
    answer(
        () -> {
          Optional.ofNullable(sessions.find(caller, connection.id)).ifPresent(sessions::close);
          return true;
        });
  }

  @Override
  public ConnectionProperties connectionSync(
      ConnectionHandle connection, ConnectionProperties asked) {
    Options now =
        serve(
            connection.id,
            session ->
                session.once(
                    Replays.TRANSACTION,
                    caller,
                    Options.class,
                    () -> session.change(required(asked, "connProps"))));
    return new ConnectionPropertiesImpl(
        now.autoCommit(), now.readOnly(), now.isolation(), now.catalog(), now.schema());
  }

  @Override
  public void commit(ConnectionHandle connection) {
    endTransaction(connection, true);
  }

  @Override
  public void rollback(ConnectionHandle connection) {
    endTransaction(connection, false);
  }

  @Override
  public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle connection) {
    return serve(connection.id, session -> session.pool.properties());
  }

  @Override
  public MetaResultSet getCatalogs(ConnectionHandle connection) {
    return list(connection, DatabaseMetaData::getCatalogs);
  }

  @Override
  public MetaResultSet getSchemas(ConnectionHandle connection, String catalog, Pat schema) {
    // SQLite's driver has only the form without arguments.
    boolean all =
        (catalog == null && schema.s == null)
            || Product.ofUrl(caller.database().config().url()) == Product.SQLITE;
    return list(connection, meta -> all ? meta.getSchemas() : meta.getSchemas(catalog, schema.s));
  }

  @Override
  public MetaResultSet getTables(
      ConnectionHandle connection, String catalog, Pat schema, Pat table, List<String> types) {
    String[] typeNames = types == null ? null : types.toArray(String[]::new);
    return list(connection, meta -> meta.getTables(catalog, schema.s, table.s, typeNames));
  }

  @Override
  public MetaResultSet getColumns(
      ConnectionHandle connection, String catalog, Pat schema, Pat table, Pat column) {
    return list(connection, meta -> meta.getColumns(catalog, schema.s, table.s, column.s));
  }

  @Override
  public MetaResultSet getTableTypes(ConnectionHandle connection) {
    return list(connection, DatabaseMetaData::getTableTypes);
  }

  @Override
  public MetaResultSet getTypeInfo(ConnectionHandle connection) {
    return list(connection, DatabaseMetaData::getTypeInfo);
  }

  @Override
  public StatementHandle createStatement(ConnectionHandle connection) {
    return serve(
        connection.id,
        session -> new StatementHandle(session.id, session.addStatement(null).id, null));
  }

  @Override
  public void closeStatement(StatementHandle statement) {
    answer(
        () -> {
          Session session = sessions.find(caller, statement.connectionId);
          if (session != null) {
            session.closeStatement(statement.id);
          }
          return true;
        });
  }

  @Override
  public StatementHandle prepare(ConnectionHandle connection, String sql, long maxRows) {
    return start(connection.id, work -> work.prepare(required(sql, "sql"), maxRows));
  }

  @Override
  @Deprecated
  public ExecuteResult prepareAndExecute(
      StatementHandle statement, String sql, long maxRows, PrepareCallback callback) {
    return prepareAndExecute(statement, sql, maxRows, 0, callback);
  }

  @Override
  public ExecuteResult prepareAndExecute(
      StatementHandle statement,
      String sql,
      long maxRows,
      int firstRows,
      PrepareCallback callback) {
    return result(
        run(
            statement,
            MetaResultSet.class,
            work -> work.execute(statement.id, required(sql, "sql"), maxRows, firstRows)));
  }

  @Override
  @Deprecated
  public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, long firstRows) {
    return execute(statement, values, 0);
  }

  @Override
  public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, int firstRows) {
    return result(
        run(
            answer(() -> required(statement, "statementHandle")),
            MetaResultSet.class,
            work ->
                work.executePrepared(
                    statement.id, values == null ? List.of() : values, firstRows)));
  }

  @Override
  public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle statement, List<String> texts) {
    return new ExecuteBatchResult(
        run(
            statement,
            long[].class,
            work -> work.batch(statement.id, required(texts, "sqlCommands"))));
  }

  @Override
  public ExecuteBatchResult executeBatch(StatementHandle statement, List<List<TypedValue>> rows) {
    return new ExecuteBatchResult(
        run(
            statement,
            long[].class,
            work -> work.batchPrepared(statement.id, required(rows, "parameterValues"))));
  }

  @Override
  public ExecuteBatchResult executeBatchProtobuf(
      StatementHandle statement, List<Requests.UpdateBatch> rows) {
    return executeBatch(
        statement,
        rows.stream()
            .map(row -> row.getParameterValuesList().stream().map(ServedMeta::fromProto).toList())
            .toList());
  }

  @Override
  public Frame fetch(StatementHandle statement, long offset, int maxRows) {
    Frame frame =
        serve(
            statement.connectionId,
            session -> new Executions(session).fetch(statement.id, offset, maxRows));
    sessions.sent(frame);
    return frame;
  }

  @Override
  public boolean syncResults(StatementHandle statement, QueryState state, long offset) {
    throw new RequestFailure(
        new SQLException(
            "The server does not run a statement again to resume its result.", "0A000"));
  }

  private static TypedValue fromProto(Common.TypedValue value) {
    return value.getImplicitlyNull() ? null : TypedValue.fromProto(value);
  }

  private void endTransaction(ConnectionHandle connection, boolean commit) {
    serve(
        connection.id,
        session ->
            session.once(
                Replays.TRANSACTION,
                caller,
                Boolean.class,
                () -> {
                  session.endTransaction(commit);
                  return true;
                }));
  }

  private MetaResultSet list(ConnectionHandle connection, Executions.Listing listing) {
    return start(connection.id, work -> work.list(listing));
  }

  private ExecuteResult result(MetaResultSet result) {
    sessions.sent(result.firstFrame);
    return new ExecuteResult(List.of(result));
  }

  /** Runs a statement, unless the request is a resend. */
  private <T> T run(StatementHandle statement, Class<T> type, Work<T> work) {
    String slot = Replays.slotOf(statement.id);
    return serve(
        statement.connectionId,
        session -> session.once(slot, caller, type, () -> begin(session, work)));
  }

  private <T> T start(String connectionId, Work<T> work) {
    return serve(connectionId, session -> begin(session, work));
  }

  /** Begins new work, which a draining server takes only within a transaction. */
  private <T> T begin(Session session, Work<T> work) throws SQLException {
    if (!session.isInTransaction()) {
      sessions.refuseIfDraining();
    }
    return work.run(new Executions(session));
  }

  private <T> T serve(String connectionId, Session.Request<T> request) {
    return answer(() -> sessions.get(caller, connectionId).serve(request));
  }

  private static <T> T answer(Call<T> call) {
    try {
      return call.run();
    } catch (SQLException failure) {
      throw new RequestFailure(failure);
    } catch (RuntimeException fault) {
      // Its message could hold a bound value, so only where it happened is logged.
      Throwable place = new Throwable(fault.getClass().getName());
      place.setStackTrace(fault.getStackTrace());
      LOG.log(System.Logger.Level.WARNING, "A request failed", place);
      throw new RequestFailure(
          new SQLException("The request failed in the server. Its log has the details.", "HY000"));
    }
  }

  private static <T> T required(T field, String name) throws SQLException {
    if (field == null) {
      throw new SQLException("The request lacks " + name + ".", "08P01");
    }
    return field;
  }
}

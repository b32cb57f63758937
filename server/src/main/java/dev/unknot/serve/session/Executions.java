package dev.unknot.serve.session;

import dev.unknot.serve.pool.Lease;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta.CursorFactory;
import org.apache.calcite.avatica.Meta.Frame;
import org.apache.calcite.avatica.Meta.MetaResultSet;
import org.apache.calcite.avatica.Meta.Signature;
import org.apache.calcite.avatica.Meta.StatementHandle;
import org.apache.calcite.avatica.Meta.StatementType;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Runs the statements of one session. */
final class Executions {
  /** Starts a statement, and tells whether it has rows. */
  @FunctionalInterface
  private interface Start {
    boolean on(Lease lease, Statement statement) throws SQLException;
  }

  /** One of the lists that JDBC's metadata has. */
  @FunctionalInterface
  interface Listing {
    ResultSet of(DatabaseMetaData meta) throws SQLException;
  }

  private final Session session;

  Executions(Session session) {
    this.session = session;
  }

  StatementHandle prepare(String sql, long maxRows) throws SQLException {
    Lease.Description description = session.use(lease -> lease.describe(sql));
    ClientStatement statement =
        session.addStatement(new ClientStatement.Prepared(sql, description.parameters(), maxRows));
    return new StatementHandle(
        session.id,
        statement.id,
        signature(description.columns(), sql, description.parameters().markers()));
  }

  MetaResultSet execute(int statementId, String sql, long maxRows, int firstRows)
      throws SQLException {
    return run(
        session.statement(statementId),
        sql,
        false,
        maxRows,
        firstRows,
        (lease, statement) -> statement.execute(sql));
  }

  MetaResultSet executePrepared(int statementId, List<@Nullable TypedValue> values, int firstRows)
      throws SQLException {
    ClientStatement client = session.statement(statementId);
    ClientStatement.Prepared prepared = prepared(client);
    MetaResultSet result =
        run(
            client,
            prepared.sql(),
            true,
            prepared.maxRows(),
            firstRows,
            (lease, statement) -> {
              lease.bind((PreparedStatement) statement, prepared.parameters(), values);
              return ((PreparedStatement) statement).execute();
            });
    if (result.signature == null) {
      session.notePreparedWrite();
    }
    return result;
  }

  long[] batch(int statementId, List<String> texts) throws SQLException {
    closeResult(session.statement(statementId));
    long[] counts = new long[texts.size()];
    // One by one, so that each text passes the same checks as any other.
    for (int i = 0; i < counts.length; i++) {
      String sql = texts.get(i);
      counts[i] =
          session.set(sql)
              ? 0
              : session.use(
                  lease -> lease.run(connection -> lease.open(sql, false).executeUpdate(sql)));
    }
    return counts;
  }

  long[] batchPrepared(int statementId, List<List<@Nullable TypedValue>> rows) throws SQLException {
    ClientStatement client = session.statement(statementId);
    ClientStatement.Prepared prepared = prepared(client);
    closeResult(client);
    int[] counts =
        session.use(
            lease ->
                lease.run(
                    connection -> {
                      PreparedStatement statement =
                          (PreparedStatement) lease.open(prepared.sql(), true);
                      for (List<@Nullable TypedValue> values : rows) {
                        lease.bind(statement, prepared.parameters(), values);
                        statement.addBatch();
                      }
                      return statement.executeBatch();
                    }));
    session.notePreparedWrite();
    return Arrays.stream(counts).asLongStream().toArray();
  }

  MetaResultSet list(Listing listing) throws SQLException {
    ClientStatement client = session.addStatement(null);
    try {
      return session.use(
          lease -> {
            Cursor cursor =
                lease.run(
                    connection ->
                        new Cursor(lease, listing.of(connection.getMetaData()), session.limits));
            return firstFrame(client, cursor, "", 0, true);
          });
    } finally {
      // Tools often leave these open.
      if (!client.hasUnreadRows()) {
        session.forget(client);
      }
    }
  }

  Frame fetch(int statementId, long offset, int maxRows) throws SQLException {
    Cursor cursor = session.statement(statementId).cursor;
    if (cursor == null) {
      throw new SQLException("The statement has no result to fetch from.", "24000");
    }
    return cursor.fetch(offset, maxRows);
  }

  private MetaResultSet run(
      ClientStatement client,
      String sql,
      boolean prepared,
      long maxRows,
      int firstRows,
      Start start)
      throws SQLException {
    closeResult(client);
    if (session.set(sql)) {
      return MetaResultSet.count(session.id, client.id, 0);
    }
    return session.use(
        lease -> {
          Outcome outcome =
              lease.run(
                  connection -> {
                    Statement statement = lease.open(sql, prepared);
                    if (maxRows > 0) {
                      statement.setMaxRows((int) Math.min(maxRows, Integer.MAX_VALUE));
                    }
                    return start.on(lease, statement)
                        ? new Outcome(
                            new Cursor(lease, statement.getResultSet(), session.limits), 0)
                        : new Outcome(null, Math.max(0, statement.getUpdateCount()));
                  });
          return outcome.cursor() == null
              ? MetaResultSet.count(session.id, client.id, outcome.count())
              : firstFrame(client, outcome.cursor(), sql, firstRows, false);
        });
  }

  private record Outcome(@Nullable Cursor cursor, long count) {}

  private MetaResultSet firstFrame(
      ClientStatement client, Cursor cursor, String sql, int maxRows, boolean ownStatement)
      throws SQLException {
    client.cursor = cursor;
    session.leases.occupy(cursor);
    Frame frame = cursor.fetch(0, maxRows);
    List<AvaticaParameter> markers =
        client.prepared == null ? List.of() : client.prepared.parameters().markers();
    return MetaResultSet.create(
        session.id, client.id, ownStatement, signature(cursor.columns(), sql, markers), frame);
  }

  private static void closeResult(ClientStatement client) {
    client.closeResult("The statement was run again.");
    client.cursor = null;
  }

  private static ClientStatement.Prepared prepared(ClientStatement client) throws SQLException {
    if (client.prepared == null) {
      throw new SQLException("Statement " + client.id + " is not a prepared one.", "26000");
    }
    return client.prepared;
  }

  private static Signature signature(
      List<ColumnMetaData> columns, String sql, List<AvaticaParameter> markers) {
    return Signature.create(columns, sql, markers, CursorFactory.LIST, StatementType.SELECT);
  }
}

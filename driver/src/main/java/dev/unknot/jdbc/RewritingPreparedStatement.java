package dev.unknot.jdbc;

import dev.unknot.jdbc.ProxyConnection.Preparer;
import dev.unknot.run.Runner;
import dev.unknot.run.StatementText;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A prepared query. */
final class RewritingPreparedStatement extends RecordingPreparedStatement {
  private final Runner runner;
  private final long template;

  RewritingPreparedStatement(
      String sql, Preparer preparer, ProxyConnection connection, Runner runner)
      throws SQLException {
    super(sql, preparer.prepare(sql), connection, preparer::prepare);
    this.runner = runner;
    this.template = StatementText.template(sql);
  }

  @Override
  public @Nullable ResultSet executeQuery() throws SQLException {
    return opened(send(runner, query(), template, this::queryOriginal));
  }

  @Override
  public boolean execute() throws SQLException {
    return offered(send(runner, query(), template, this::executeOriginal));
  }

  private ResultSet queryOriginal() throws SQLException {
    backOnOriginal();
    return prepared.executeQuery();
  }

  private @Nullable ResultSet executeOriginal() throws SQLException {
    backOnOriginal();
    return prepared.execute() ? prepared.getResultSet() : null;
  }

  @Override
  public void addBatch() throws SQLException {
    super.addBatch();
    // Drivers differ on whether values outlast a batch, so the original runs until all are set.
    values.clear();
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ProxyResultSet rows = lastResult();
    // The original has not run, so its driver would have to ask the database.
    return rows != null && isOnTwin() && !rows.isClosed()
        ? rows.getMetaData()
        : super.getMetaData();
  }
}

package dev.unknot.jdbc;

import dev.unknot.jdbc.ProxyConnection.Preparer;
import dev.unknot.run.Runner;
import dev.unknot.run.StatementText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A prepared write that holds a query. Its batches go out as written. */
final class WritingPreparedStatement extends RecordingPreparedStatement {
  private final Runner runner;
  private final long template;

  WritingPreparedStatement(String sql, Preparer preparer, ProxyConnection connection, Runner runner)
      throws SQLException {
    super(sql, preparer.prepare(sql), connection, preparer::prepare);
    this.runner = runner;
    this.template = StatementText.template(sql);
  }

  @Override
  public @Nullable ResultSet executeQuery() throws SQLException {
    return opened(
        write(runner, query(), template, (on, sql) -> ((PreparedStatement) on).executeQuery()));
  }

  @Override
  public boolean execute() throws SQLException {
    boolean hasResult =
        write(runner, query(), template, (on, sql) -> ((PreparedStatement) on).execute());
    return opened(hasResult);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return write(runner, query(), template, (on, sql) -> ((PreparedStatement) on).executeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return write(
        runner, query(), template, (on, sql) -> ((PreparedStatement) on).executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    super.addBatch();
    // Drivers differ on whether values outlast a batch, so the original runs until all are set.
    values.clear();
  }
}

package dev.unknot.jdbc;

import dev.unknot.jdbc.ProxyConnection.Preparer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** A prepared EXPLAIN REWRITE. The driver's statement holds its options, and never runs. */
final class ExplainPreparedStatement extends RecordingPreparedStatement {
  private static final String HARMLESS = "SELECT 1";

  ExplainPreparedStatement(String explained, Preparer preparer, ProxyConnection connection)
      throws SQLException {
    super(explained, holder(explained, preparer), connection, null);
  }

  /**
   * The explained text is prepared only for the sake of its markers: a wrong text can be explained
   * too, and SQLite carries out some pragmas as it prepares them.
   */
  private static PreparedStatement holder(String explained, Preparer preparer) throws SQLException {
    boolean hasMarkers = explained.indexOf('?') >= 0;
    try {
      return preparer.prepare(hasMarkers ? explained : HARMLESS);
    } catch (SQLException e) {
      return preparer.prepare(hasMarkers ? HARMLESS : explained);
    }
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return explain(query());
  }

  @Override
  public boolean execute() throws SQLException {
    explain(query());
    return true;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return ExplainResultSet.COLUMNS.metaData();
  }

  @Override
  public int executeUpdate() throws SQLException {
    throw notAnUpdate();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    throw notAnUpdate();
  }

  @Override
  public void addBatch() throws SQLException {
    throw notAnUpdate();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    throw notAnUpdate();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    throw notAnUpdate();
  }

  private static SQLException notAnUpdate() {
    return new SQLException("EXPLAIN REWRITE returns a row: use execute or executeQuery.", "07003");
  }
}

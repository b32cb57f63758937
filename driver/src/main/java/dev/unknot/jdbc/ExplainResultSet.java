package dev.unknot.jdbc;

import dev.unknot.run.Explanation;
import dev.unknot.run.describe.Description;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Types;
import java.util.List;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetMetaDataImpl;
import javax.sql.rowset.RowSetProvider;
import org.jspecify.annotations.Nullable;

/** The one row of EXPLAIN REWRITE. It is made here, so the database sees no statement for it. */
final class ExplainResultSet extends LabelledResultSet implements Explanation.Source {
  private static final List<String> LABELS = Explanation.LABELS;
  static final Description COLUMNS = Description.ofFlagAndTexts(LABELS);

  private final Explanation explanation;

  ExplainResultSet(Explanation explanation, ProxyStatement statement) throws SQLException {
    super(row(explanation), statement);
    this.explanation = explanation;
  }

  @Override
  public Explanation explanation() {
    return explanation;
  }

  private static ResultSet row(Explanation explanation) throws SQLException {
    RowSetMetaDataImpl columns = new RowSetMetaDataImpl();
    columns.setColumnCount(LABELS.size());
    for (int column = 1; column <= LABELS.size(); column++) {
      columns.setColumnName(column, LABELS.get(column - 1));
      columns.setColumnType(column, column == 1 ? Types.BOOLEAN : Types.VARCHAR);
    }
    CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet();
    rows.setMetaData(columns);
    rows.moveToInsertRow();
    rows.updateObject(1, explanation.rewritten());
    for (int column = 2; column <= LABELS.size(); column++) {
      rows.updateString(column, explanation.texts().get(column - 2));
    }
    rows.insertRow();
    rows.moveToCurrentRow();
    rows.beforeFirst();
    rows.setConcurrency(CONCUR_READ_ONLY);
    return rows;
  }

  @Override
  public boolean next() throws SQLException {
    if (isClosed()) {
      throw new SQLException("The result set is closed.", "24000");
    }
    return !raw.isAfterLast() && raw.next();
  }

  @Override
  public void close() throws SQLException {
    if (!isClosed()) {
      super.close();
    }
  }

  @Override
  public boolean isClosed() {
    return isClosedByCaller();
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return COLUMNS.metaData();
  }

  @Override
  public int findColumn(String label) throws SQLException {
    int column = COLUMNS.find(label);
    if (column == 0) {
      throw new SQLSyntaxErrorException(
          "There is no column " + label + ". The columns are " + LABELS + ".", "42S22");
    }
    return column;
  }

  @Override
  public <T> T getObject(int column, Class<T> type) throws SQLException {
    Object value = type == String.class ? raw.getString(column) : raw.getObject(column);
    if (!type.isInstance(value)) {
      throw new SQLDataException("Column " + column + " is no " + type.getName() + ".", "22018");
    }
    return type.cast(value);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public void setFetchSize(int rows) {
    // A hint, which the JDK's row set would refuse.
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }
}

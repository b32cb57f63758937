package dev.unknot.jdbc;

import dev.unknot.run.describe.Overlay;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import org.jspecify.annotations.Nullable;

/** The rows of a rewrite, under the original's labels and metadata. */
final class RewrittenResultSet extends LabelledResultSet {
  private final Overlay overlay;

  RewrittenResultSet(ResultSet raw, ProxyStatement statement, Overlay overlay) {
    super(raw, statement);
    this.overlay = overlay;
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    return overlay.over(raw.getMetaData());
  }

  @Override
  public int findColumn(@Nullable String label) throws SQLException {
    int column = label == null ? 0 : overlay.original().find(label);
    if (column > 0) {
      return column;
    }
    // The driver's own exception is the one that the caller expects.
    raw.findColumn(label);
    throw new SQLSyntaxErrorException("There is no column " + label + ".", "42S22");
  }
}

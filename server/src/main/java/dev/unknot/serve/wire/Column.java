package dev.unknot.serve.wire;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.jspecify.annotations.Nullable;

/** How one column of a result travels. */
interface Column {
  AvaticaType type();

  /** The value in the current row, detached from the result. */
  @Nullable Object read(ResultSet row, int index) throws SQLException;

  /**
   * Fixes a type that only values can tell. Called once, with those of the first frame.
   *
   * @param complete whether there are no further rows
   */
  default void settle(List<Object> values, boolean complete) {}

  /** What to send for a value that was read. */
  default Object encode(Object value) throws SQLException {
    return value;
  }
}

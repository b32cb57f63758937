package dev.unknot.run;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement about to be run or explained.
 *
 * @param values what is bound to its markers; null if {@code ?} is no marker
 * @param maxRows the caller's limit on rows, or 0
 */
public record Query(String sql, @Nullable Values values, long maxRows, Caller caller) {
  boolean isPrepared() {
    return values != null;
  }

  /** Equal for equal literals and bound values, and mostly for no others. */
  long valueHash() {
    return ((long) sql.hashCode() << 32) + (values == null ? 0 : values.hash());
  }

  /** This query, whatever is bound later. */
  Query frozen() {
    return values == null ? this : new Query(sql, values.snapshot(), maxRows, caller);
  }

  /** Binds a statement for a text whose markers stand for these of the original. */
  void bindTo(Statement statement, List<Integer> markers) throws SQLException {
    if (values != null) {
      values.bindTo((PreparedStatement) statement, markers);
    }
  }

  /** Why it cannot be rewritten just now, whatever its plan; null if it can. */
  @Nullable String obstacle() throws SQLException {
    return values == null || values.canRepeat()
        ? caller.obstacle(sql)
        : "a stream, a large object or an object of unknown class can be bound only once";
  }
}

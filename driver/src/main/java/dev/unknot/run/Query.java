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

  /** The statement that the application holds. */
  public interface Caller {
    /** Puts a statement of ours under the timeout and the cancel of this one. */
    void watch(Statement ours) throws SQLException;
  }

  /** The values bound to a prepared statement. */
  public interface Values {
    /** Whether each of the first {@code count} markers has a value. */
    boolean cover(int count);

    /** Equal for equal values, and mostly for no others. */
    long hash();

    /**
     * Binds each marker of the target that has a value.
     *
     * @param markers for each of the target's markers, the original's that it stands for
     */
    void bindTo(PreparedStatement target, List<Integer> markers) throws SQLException;
  }
}

package dev.unknot.run.verdict;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Picks the moves for the executions of one statement shape. Many threads share it. */
public interface Judge {
  /** Whether the move would be the original with no budget, so that nothing need be asked. */
  boolean leavesAlone(Occasion occasion);

  Move open(Occasion occasion) throws SQLException;

  /** The next move, after one that ran out of its budget. */
  Move overran(Move move, Occasion occasion) throws SQLException;

  /** The next move, after one that failed or could not be written for this text. */
  Move failed(Move move, Occasion occasion);

  /** The next move after a tentative one that finished; null to give the caller its rows. */
  @Nullable Move finished(Move move, Occasion occasion, long nanos);

  /**
   * Takes the time of a move that was not tentative.
   *
   * @param rows how many the caller read before closing, or Long.MAX_VALUE for all
   */
  void answered(Move move, Occasion occasion, long nanos, long rows);

  /** Takes the time after which the caller's cancel or timeout ended a move. */
  void interrupted(Move move, Occasion occasion, long nanos);

  /** The rows that callers read of a result, and that a trial must therefore read too. */
  default long rowsWanted() {
    return Long.MAX_VALUE;
  }

  /** Whether the original is known to be so fast that planning it again would be a waste. */
  default boolean isQuiet() {
    return false;
  }

  Standing standing(long values);

  /**
   * Where things stand.
   *
   * @param evidence the measurements in plain words; empty if there are none
   * @param originalNanos the original's time if it was measured, or else 0
   */
  record Standing(Arm leader, String evidence, long originalNanos) {}
}

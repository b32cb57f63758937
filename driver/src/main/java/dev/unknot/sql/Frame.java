package dev.unknot.sql;

import org.jspecify.annotations.Nullable;

/**
 * The rows of its partition that a window function sees.
 *
 * @param exclusion the words after EXCLUDE, or an empty text
 */
public record Frame(Unit unit, Bound start, Bound end, String exclusion) {
  /** That of a window without a frame clause: up to the last row that sorts like this one. */
  public static final Frame DEFAULT =
      new Frame(Unit.RANGE, new Bound(Side.PRECEDING, null), Bound.CURRENT_ROW, "");

  /** The rows that sort before this one, and not like it. */
  public static final Frame EARLIER =
      new Frame(Unit.GROUPS, new Bound(Side.PRECEDING, null), new Bound(Side.PRECEDING, "1"), "");

  /** What offsets count, and whether rows that sort alike stay together. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where a bound lies. */
  public enum Side {
    PRECEDING,
    CURRENT,
    FOLLOWING
  }

  /**
   * One end of a frame.
   *
   * @param offset a constant as written; null for UNBOUNDED, and for the current row
   */
  public record Bound(Side side, @Nullable String offset) {
    public static final Bound CURRENT_ROW = new Bound(Side.CURRENT, null);

    public boolean isUnbounded() {
      return side != Side.CURRENT && offset == null;
    }

    String spelling() {
      return side == Side.CURRENT
          ? "CURRENT ROW"
          : (offset == null ? "UNBOUNDED" : offset) + " " + side;
    }
  }

  /** Whether it is the whole partition, for every row. */
  public boolean isWhole() {
    return start.isUnbounded() && end.isUnbounded() && exclusion.isEmpty();
  }

  /** Whether the order of rows that sort alike decides which of them it holds. */
  public boolean splitsTies() {
    return unit == Unit.ROWS && !isWhole();
  }

  /** The clause with a blank before it; empty for the default. */
  String spelling() {
    return equals(DEFAULT)
        ? ""
        : " "
            + unit
            + " BETWEEN "
            + start.spelling()
            + " AND "
            + end.spelling()
            + (exclusion.isEmpty() ? "" : " EXCLUDE " + exclusion);
  }
}

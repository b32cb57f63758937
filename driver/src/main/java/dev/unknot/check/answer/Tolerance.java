package dev.unknot.check.answer;

import java.util.List;
import java.util.Locale;

/**
 * How far two floating values may be apart, since their last digits depend on the order of a sum.
 *
 * @param relative for doubles, as a share of the larger one
 */
public record Tolerance(double relative) {
  public static final Tolerance USUAL = new Tolerance(1e-9);

  /** Single precision has about that much less to give. */
  private static final double SINGLE_FACTOR = 1e4;

  /** A sum that should be zero leaves a rest that no relative bound would cover. */
  private static final double SMALLEST_SCALE = 1e-3;

  boolean accepts(Object a, Object b) {
    if (Cells.compare(a, b) == 0) {
      return true;
    }
    if (a instanceof Number x
        && b instanceof Number y
        && (Cells.isFloating(a) || Cells.isFloating(b))) {
      double gap = Math.abs(x.doubleValue() - y.doubleValue());
      double larger = Math.max(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()));
      double share = a instanceof Float || b instanceof Float ? relative * SINGLE_FACTOR : relative;
      return Double.isFinite(gap) && gap <= share * Math.max(larger, SMALLEST_SCALE);
    }
    return false;
  }

  boolean acceptsRows(List<Object> a, List<Object> b) {
    for (int column = 0; column < a.size(); column++) {
      if (!accepts(a.get(column), b.get(column))) {
        return false;
      }
    }
    return true;
  }

  /** The bounds, in words. */
  public String describe() {
    return String.format(
        Locale.ROOT,
        "floating values may differ by %.0e of their size (%.0e in single precision), and by %.0e"
            + " near zero",
        relative,
        relative * SINGLE_FACTOR,
        relative * SMALLEST_SCALE);
  }
}

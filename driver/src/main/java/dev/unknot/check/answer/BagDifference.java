package dev.unknot.check.answer;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows that only one of two stores has, counting duplicates. */
final class BagDifference {
  private static final int SAMPLES = 10;
  private static final int MOST_REMATCHED = 5_000;

  private final Leftovers a;
  private final Leftovers b;

  private static final class Leftovers {
    final List<List<Object>> rows = new ArrayList<>();
    final int kept;
    long count;

    Leftovers(int kept) {
      this.kept = kept;
    }

    void add(List<Object> row) {
      if (count++ < kept) {
        rows.add(row);
      }
    }

    List<List<Object>> samples() {
      return List.copyOf(rows.subList(0, Math.min(SAMPLES, rows.size())));
    }
  }

  BagDifference(RowStore left, RowStore right, Tolerance tolerance) {
    BitSet floating = left.floatingColumns();
    floating.or(right.floatingColumns());
    // Noise in one floating column can sort the rows so that another no longer lines up.
    boolean rematches = floating.cardinality() > 1;
    a = new Leftovers(rematches ? MOST_REMATCHED : SAMPLES);
    b = new Leftovers(a.kept);
    Comparator<List<Object>> order = exactColumnsFirst(floating);
    merge(left.sorted(order), right.sorted(order), order, tolerance);
    if (rematches) {
      rematch(tolerance);
    }
  }

  boolean isEmpty() {
    return a.count == 0 && b.count == 0;
  }

  boolean leftHoldsRight() {
    return b.count == 0;
  }

  Finding finding() {
    String reason = rows(a.count) + " only in A, " + rows(b.count) + " only in B";
    return new Finding(Verdict.DIFFERENT, reason, a.samples(), b.samples());
  }

  static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }

  private void merge(
      Iterator<List<Object>> left,
      Iterator<List<Object>> right,
      Comparator<List<Object>> order,
      Tolerance tolerance) {
    List<Object> x = next(left);
    List<Object> y = next(right);
    while (x != null || y != null) {
      if (x != null && y != null && tolerance.acceptsRows(x, y)) {
        x = next(left);
        y = next(right);
      } else if (x != null && (y == null || order.compare(x, y) < 0)) {
        a.add(x);
        x = next(left);
      } else {
        b.add(Objects.requireNonNull(y));
        y = next(right);
      }
    }
  }

  private void rematch(Tolerance tolerance) {
    for (Iterator<List<Object>> right = b.rows.iterator(); right.hasNext(); ) {
      List<Object> row = right.next();
      for (int at = 0; at < a.rows.size(); at++) {
        if (tolerance.acceptsRows(a.rows.get(at), row)) {
          a.rows.remove(at);
          right.remove();
          a.count--;
          b.count--;
          break;
        }
      }
    }
  }

  private static @Nullable List<Object> next(Iterator<List<Object>> rows) {
    return rows.hasNext() ? rows.next() : null;
  }

  private static Comparator<List<Object>> exactColumnsFirst(BitSet floating) {
    return (x, y) -> {
      int firstFloating = 0;
      for (int column = 0; column < x.size(); column++) {
        int sign = Cells.compare(x.get(column), y.get(column));
        if (sign != 0 && !floating.get(column)) {
          return sign;
        }
        firstFloating = firstFloating == 0 ? sign : firstFloating;
      }
      return firstFloating;
    };
  }
}

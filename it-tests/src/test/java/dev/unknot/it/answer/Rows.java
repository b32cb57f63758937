package dev.unknot.it.answer;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Compares and prints rows. Values must have the same class and, if decimal, the same scale. */
final class Rows {
  private static final double DOUBLE_TOLERANCE = 1e-9;
  private static final double FLOAT_TOLERANCE = 1e-5;
  private static final int MOST_SHOWN = 8;

  /** Matching with a tolerance is quadratic; this many inexact rows are a difference anyway. */
  private static final long MOST_INEXACT_PAIRS = 100_000_000;

  private Rows() {}

  /** The rows of each bag that the other has no match for. */
  record Surplus(List<List<Object>> missing, List<List<Object>> extra) {
    boolean isEmpty() {
      return missing.isEmpty() && extra.isEmpty();
    }
  }

  /** A value with its text. A floating value that differs in its last digits has another text. */
  private record Spelt(Object value, String text) {
    @Override
    public String toString() {
      return text == null ? "NULL" : "'" + text + "'";
    }
  }

  /** The rows with the text beside each value. */
  static List<List<Object>> spelt(Answer answer) {
    List<List<Object>> rows = new ArrayList<>();
    for (int r = 0; r < answer.rows().size(); r++) {
      List<Object> row = new ArrayList<>();
      for (int c = 0; c < answer.columns().size(); c++) {
        row.add(new Spelt(answer.rows().get(r).get(c), answer.texts().get(r).get(c)));
      }
      rows.add(row);
    }
    return rows;
  }

  static Surplus surplus(List<List<Object>> expected, List<List<Object>> actual) {
    List<List<Object>> missing = without(expected, actual);
    List<List<Object>> extra = without(actual, expected);
    if ((long) missing.size() * extra.size() <= MOST_INEXACT_PAIRS) {
      missing.removeIf(row -> removeMatch(extra, row));
    }
    return new Surplus(missing, extra);
  }

  static boolean same(List<Object> expected, List<Object> actual) {
    for (int i = 0; i < expected.size(); i++) {
      if (!sameValue(expected.get(i), actual.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The rows with every number and truth value as a Double, to compare them whatever the type. */
  static List<List<Object>> untyped(List<List<Object>> rows) {
    return rows.stream().map(row -> row.stream().map(Rows::untypedValue).toList()).toList();
  }

  static String show(List<List<Object>> rows, boolean withClasses) {
    String shown =
        rows.stream()
            .limit(MOST_SHOWN)
            .map(
                row ->
                    row.stream()
                        .map(value -> showValue(value, withClasses))
                        .collect(Collectors.joining(", ", "(", ")")))
            .collect(Collectors.joining(" "));
    return rows.isEmpty()
        ? "none"
        : shown + (rows.size() > MOST_SHOWN ? " and " + (rows.size() - MOST_SHOWN) + " more" : "");
  }

  private static List<List<Object>> without(List<List<Object>> rows, List<List<Object>> removed) {
    Map<List<Object>, Integer> counts = new HashMap<>();
    removed.forEach(row -> counts.merge(row, 1, Integer::sum));
    List<List<Object>> rest = new ArrayList<>();
    for (List<Object> row : rows) {
      if (counts.merge(row, -1, Integer::sum) < 0) {
        rest.add(row);
      }
    }
    return rest;
  }

  private static boolean removeMatch(List<List<Object>> candidates, List<Object> row) {
    for (int i = 0; i < candidates.size(); i++) {
      if (same(row, candidates.get(i))) {
        candidates.remove(i);
        return true;
      }
    }
    return false;
  }

  private static boolean sameValue(Object expected, Object actual) {
    if (Objects.equals(expected, actual)) {
      return true;
    } else if (expected instanceof Spelt a && actual instanceof Spelt b) {
      return !Objects.equals(a.value(), b.value()) && sameValue(a.value(), b.value());
    } else if (expected instanceof Double a && actual instanceof Double b) {
      return close(a, b, DOUBLE_TOLERANCE);
    } else if (expected instanceof Float a && actual instanceof Float b) {
      return close(a, b, FLOAT_TOLERANCE);
    }
    return false;
  }

  /** Absolute near zero, since a sum whose terms cancel has no relative accuracy. */
  private static boolean close(double a, double b, double tolerance) {
    return Double.isFinite(a - b)
        && Math.abs(a - b) <= tolerance * Math.max(1, Math.max(Math.abs(a), Math.abs(b)));
  }

  private static Object untypedValue(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1.0 : 0.0;
    }
    return value instanceof Number number ? (Object) number.doubleValue() : value;
  }

  private static String showValue(Object value, boolean withClass) {
    if (value == null) {
      return "NULL";
    }
    String text = value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
    return (value instanceof String ? "'" + text + "'" : text)
        + (withClass ? " " + value.getClass().getSimpleName() : "");
  }
}

package dev.unknot.it.limits;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Statements over {@link Pair} that grow in one direction, and the size that is promised. */
public enum Shape {
  OR_TERMS(30_000, n -> filtered(list(n, " OR ", i -> "l.a = " + 3 * i))),
  IN_LIST(100_000, n -> filtered("l.a IN (" + list(n, ", ", i -> "" + 3 * i) + ")")),
  AND_OR_TREE(1_500, Shape::alternating),
  NOT_CHAIN(1_500, n -> filtered("NOT ".repeat(n) + "l.a < 7")),
  ALIASES(1_000, Shape::aliases),
  SIBLINGS(500, n -> siblings(n, "")),
  CORRELATED_SIBLINGS(500, n -> siblings(n, "r.x = l.a AND ")),
  CASES_OVER_ALIASES(100, Shape::cases);

  private static final String GROUPED = "(SELECT x, SUM(v) AS total FROM r GROUP BY x) g";

  private final int size;
  private final IntFunction<String> text;

  Shape(int size, IntFunction<String> text) {
    this.size = size;
    this.text = text;
  }

  int size() {
    return size;
  }

  String sql(int n) {
    return text.apply(n);
  }

  static String list(int n, String separator, IntFunction<String> element) {
    return IntStream.range(0, n).mapToObj(element).collect(joining(separator));
  }

  /** A filter that has to cross a join and go below a grouping. */
  static String filtered(String condition) {
    return "SELECT l.id, g.total FROM l JOIN " + GROUPED + " ON g.x = l.a WHERE " + condition;
  }

  /** The tests of b cannot cross, so the tree has to be weakened. */
  private static String alternating(int depth) {
    return filtered(
        list(
                depth,
                "",
                i ->
                    switch (i % 4) {
                      case 1 -> "l.b <> " + i + " AND (";
                      case 3 -> "l.a <> " + (i + 1) + " AND (";
                      default -> "l.a = " + 3 * i + " OR (";
                    })
            + "l.a < 3"
            + ")".repeat(depth));
  }

  private static String aliases(int n) {
    return "SELECT t.*, g.total FROM (SELECT "
        + list(n, ", ", i -> (i % 2 == 0 ? "a" : "b") + " AS c" + i)
        + " FROM l WHERE a > 2 AND a < b) t JOIN "
        + GROUPED
        + " ON g.x = t.c0 WHERE "
        + list(n / 2, " AND ", i -> "t.c" + 2 * i + " < t.c" + (2 * i + 1));
  }

  private static String siblings(int n, String correlation) {
    return "SELECT l.id, "
        + list(
            n,
            ", ",
            i -> "(SELECT SUM(v) FROM r WHERE " + correlation + "r.y > " + i + ") AS s" + i)
        + " FROM l";
  }

  /** Three layers of CASE columns, each over aliases of the filtered columns below. */
  private static String cases(int n) {
    String layer =
        "SELECT a, "
            + list(n, ", ", i -> (i % 2 == 0 ? "a" : "b") + " AS c" + i)
            + " FROM l WHERE a > 2 AND a < b";
    for (int level = 0; level < 3; level++) {
      layer =
          "SELECT a, "
              + list(
                  n,
                  ", ",
                  i ->
                      i % 2 == 0
                          ? "c" + i
                          : "CASE WHEN c%d > %d THEN c%d WHEN a < %d THEN a ELSE 0 END AS c%d"
                              .formatted(i - 1, i % 7, i, i, i))
              + " FROM ("
              + layer
              + ") t WHERE c0 > 1 AND c1 + c2 > "
              + level;
    }
    return "SELECT t.*, g.total FROM (" + layer + ") t JOIN " + GROUPED + " ON g.x = t.c0";
  }
}

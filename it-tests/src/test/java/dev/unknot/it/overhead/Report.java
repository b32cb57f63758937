package dev.unknot.it.overhead;

import java.util.Locale;

/** Prints Markdown tables, and remembers whether a target was missed. */
final class Report {
  private boolean missed;

  void table(String title, String... columns) {
    System.out.println("\n" + title + "\n");
    row(columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  /** The cell for an upper limit, which says so if the value is above it. */
  String target(double value, double limit, int decimals) {
    missed |= value > limit;
    return number(limit, decimals) + (value > limit ? " MISSED" : "");
  }

  boolean missed() {
    return missed;
  }

  static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }
}

package dev.unknot.it.overhead;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;

/** The heap that is still held after ever more distinct statements, of one kind after another. */
final class Memory {
  private static final double TARGET_MEGABYTES = 64;
  private static final int MILLION = 1_000_000;
  private static final String LOOKUP = Tables.SLOW + " WHERE c.id = ";

  /** Beyond Latin-1, so that the text takes two bytes for each character. */
  private static final String COMMENT = " /* " + "ж".repeat(2000) + " */";

  private final Report report;
  private final int planned;
  private double baseline;

  Memory(Report report, int planned) {
    this.report = report;
    this.planned = planned;
  }

  void run() throws SQLException {
    report.table(
        "Heap held since before the first connect through Unknot",
        "Statements",
        "Count",
        "Rewritten",
        "MB at three quarters",
        "MB at the end",
        "Target");
    try (Scratch scratch = Database.H2.scratch()) {
      Tables.fill(scratch.raw(), 3);
      baseline = megabytes();
      Connection auto = scratch.unknot("unknot.fallback=false");
      measure("Untouched", auto, MILLION, i -> "SELECT id FROM customer WHERE id = " + i);
      measure("With a subquery, new literals", auto, MILLION, i -> LOOKUP + i);
      measure("Planned: new shapes", auto, planned, i -> newShape(i));
      measure("Planned: new shapes, long", auto, planned / 3, i -> newShape(i) + COMMENT);
      measure("Planned: new shapes, rewritten", scratch.forced(), planned / 2, Memory::newShape);
    }
  }

  /** A new name and not only a new literal, so that it also takes a verdict of its own. */
  private static String newShape(int serial) {
    return Tables.SLOW.replace("c.name", "c.name AS name_" + serial);
  }

  private void measure(String kind, Connection connection, int count, IntFunction<String> texts)
      throws SQLException {
    long rewritten = Statistics.current().rewritten();
    double earlier = 0;
    try (Statement statement = connection.createStatement()) {
      for (int serial = 0; serial < count; serial++) {
        if (serial == 3L * count / 4) {
          earlier = megabytes() - baseline;
        }
        statement.executeQuery(texts.apply(serial)).close();
      }
    }
    double held = megabytes() - baseline;
    report.row(
        kind,
        Integer.toString(count),
        Long.toString(Statistics.current().rewritten() - rewritten),
        Report.number(earlier, 1),
        Report.number(held, 1),
        report.target(Math.max(earlier, held), TARGET_MEGABYTES, 0));
  }

  private static double megabytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
  }
}

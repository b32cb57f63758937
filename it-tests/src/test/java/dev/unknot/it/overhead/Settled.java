package dev.unknot.it.overhead;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.engine.Link;
import dev.unknot.run.Explanation;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** What a statement whose verdict is settled pays on a link with latency. */
final class Settled {
  private static final int LATENCY_MILLIS = 2;
  private static final int SETTLING_RUNS = 30;
  private static final int RUNS = 21;

  private final Report report;

  Settled(Report report) {
    this.report = report;
  }

  void run(List<Database> databases) throws Exception {
    report.table(
        "Settled statements with "
            + LATENCY_MILLIS
            + " ms each way: what Unknot adds to the text that it sends",
        "Database",
        "Sent",
        "Values",
        "Transaction",
        "Raw ms",
        "Unknot ms",
        "Extra trips",
        "Target");
    for (Database database : databases.stream().filter(each -> !each.isEmbedded()).toList()) {
      try (Scratch scratch = database.scratch();
          Link link = new Link(scratch.url(), LATENCY_MILLIS)) {
        Tables.fill(scratch.raw(), 5 * Tables.SMALL);
        for (int variant = 0; variant < 8; variant++) {
          measure(scratch, link, variant >= 4, (variant & 2) > 0, (variant & 1) > 0);
        }
      }
    }
  }

  private void measure(
      Scratch scratch, Link link, boolean slow, boolean prepared, boolean transaction)
      throws SQLException {
    String sql = Tables.SLOW + (slow ? " WHERE c.credit > ?" : " WHERE c.id = ?");
    try (Connection ours = DriverManager.getConnection(link.redirect(scratch.unknotUrl()));
        Connection raw = DriverManager.getConnection(link.redirect(scratch.url()))) {
      ours.setAutoCommit(!transaction);
      raw.setAutoCommit(!transaction);
      for (int run = 0; run < SETTLING_RUNS; run++) {
        time(ours, sql, prepared, run, link, new Samples(), new Samples());
      }
      String sent = explained(ours, sql, prepared);
      Samples[] millis = {new Samples(), new Samples()};
      Samples[] trips = {new Samples(), new Samples()};
      long before = Statistics.current().rewritten();
      for (int run = SETTLING_RUNS; run < SETTLING_RUNS + RUNS; run++) {
        time(raw, sent, prepared, run, link, millis[0], trips[0]);
        time(ours, sql, prepared, run, link, millis[1], trips[1]);
      }
      boolean rewritten = Statistics.current().rewritten() - before > RUNS / 2;
      double extra = trips[1].median() - trips[0].median();
      report.row(
          scratch.database().id(),
          rewritten ? "Rewritten" : "As written",
          prepared ? "Bound" : "New literals",
          transaction ? "Yes" : "No",
          millis[0].median(1),
          millis[1].median(1),
          Long.toString(Math.round(extra)),
          report.target(extra, rewritten ? 1 : 0, 0));
    }
  }

  /** The text that is sent, with a marker for the value. */
  private static String explained(Connection ours, String sql, boolean prepared)
      throws SQLException {
    try (Statement statement = ours.createStatement()) {
      String text = prepared ? sql : sql.replace("?", "4711");
      return Explanation.read(statement.executeQuery("EXPLAIN REWRITE " + text))
          .sql()
          .replace("4711", "?");
    }
  }

  private static void time(
      Connection on,
      String sql,
      boolean prepared,
      int value,
      Link link,
      Samples millis,
      Samples trips)
      throws SQLException {
    long tripsBefore = link.trips();
    long start = System.nanoTime();
    try (Statement statement = prepared ? on.prepareStatement(sql) : on.createStatement()) {
      if (statement instanceof PreparedStatement bound && prepared) {
        for (int marker = 1; marker <= sql.chars().filter(c -> c == '?').count(); marker++) {
          bound.setInt(marker, value);
        }
        Tables.read(bound.executeQuery());
      } else {
        Tables.read(statement.executeQuery(sql.replace("?", Integer.toString(value))));
      }
    }
    millis.add((System.nanoTime() - start) / 1e6);
    trips.add(link.trips() - tripsBefore);
    if (!on.getAutoCommit()) {
      on.commit();
    }
  }
}

package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.cases.Case;
import dev.unknot.it.cases.CaseFile;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times the shop's slow statements as written, through the driver, and through the port for
 * PostgreSQL's protocol. Its argument is the URL of a loaded shop; without one it loads its own.
 */
public final class PostgresGains {
  private static final int SETTLING = 12;
  private static final int ROUNDS = 9;
  private static final int ORIGINALS = 3;

  /** A statement that takes longer as written is timed as taking this long. */
  private static final int CAP_SECONDS = 1;

  /** Added to both times of a gain, as in every benchmark of gains. */
  private static final double SLACK_MILLIS = 2;

  private PostgresGains() {}

  /** Something to do with a shop. */
  interface Visit {
    void to(String url) throws Exception;
  }

  public static void main(String[] args) throws Exception {
    inShop(args, PostgresGains::measure);
  }

  static void inShop(String[] args, Visit visit) throws Exception {
    if (args.length > 0) {
      visit.to(args[0]);
      return;
    }
    try (Scratch shop = Database.POSTGRES.scratch()) {
      shop.execute(CaseFile.load("workload/shop/schema.sql").setupOn(Database.POSTGRES));
      visit.to(shop.url());
    }
  }

  private static void measure(String url) throws Exception {
    List<double[]> times = new ArrayList<>();
    try (Relayed relayed = new Relayed(url, "");
        Connection raw = relayed.direct.connect("");
        Connection driver = DriverManager.getConnection(url.replaceFirst("jdbc:", "jdbc:unknot:"));
        Connection port = relayed.address.connect("")) {
      Sql.run(raw, "SET statement_timeout = '" + CAP_SECONDS + "s'");
      System.out.printf("%-34s %10s %10s %10s%n", "median ms", "as written", "driver", "port");
      for (Case each : CaseFile.load("workload/shop/slow.sql").cases()) {
        if (each.on().contains(Database.POSTGRES)) {
          double[] millis = time(each, raw, driver, port);
          System.out.printf(
              Locale.ROOT,
              "%-34s %10.2f %10.2f %10.2f%n",
              each.name(),
              millis[0],
              millis[1],
              millis[2]);
          times.add(millis);
        }
      }
    }
    double[] saved = new double[3];
    double[] speedup = new double[3];
    for (int way = 1; way < 3; way++) {
      int which = way;
      saved[way] = times.stream().mapToDouble(it -> it[0] - it[which]).sum();
      speedup[way] =
          Math.exp(
              times.stream()
                  .mapToDouble(it -> Math.log((it[0] + SLACK_MILLIS) / (it[which] + SLACK_MILLIS)))
                  .average()
                  .orElseThrow());
    }
    System.out.printf(
        Locale.ROOT,
        "Time saved: driver %.0f ms, port %.0f ms, ratio %.2f%n",
        saved[1],
        saved[2],
        saved[2] / saved[1]);
    System.out.printf(
        Locale.ROOT,
        "Gain, as a geometric mean: driver %.1f, port %.1f, ratio %.2f%n",
        speedup[1],
        speedup[2],
        speedup[2] / speedup[1]);
  }

  /** The ways take turns, so that other work on the machine hits them alike. */
  private static double[] time(Case each, Connection... ways) {
    List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Answer[] answers = new Answer[ways.length];
    for (int round = -SETTLING; round < ROUNDS; round++) {
      for (int way = 0; way < ways.length; way++) {
        boolean wanted =
            way > 0
                || (round >= 0
                    && round < ORIGINALS
                    && (answers[0] == null || !answers[0].failed()));
        if (wanted) {
          long start = System.nanoTime();
          answers[way] = Answer.of(ways[way], each.query());
          if (round >= 0) {
            millis.get(way).add((System.nanoTime() - start) / 1e6);
          }
        }
      }
    }
    assertThat(answers[2].failed()).as(each.name()).isFalse();
    Answer expected = answers[0].failed() ? answers[1] : answers[0];
    assertThat(
            Comparison.of(Database.POSTGRES, each.query().ordered()).between(expected, answers[2]))
        .as(each.name())
        .isEmpty();
    return millis.stream()
        .mapToDouble(all -> all.stream().sorted().toList().get(all.size() / 2))
        .toArray();
  }
}

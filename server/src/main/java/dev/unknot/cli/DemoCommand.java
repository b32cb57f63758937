package dev.unknot.cli;

import dev.unknot.demo.DemoQuery;
import dev.unknot.demo.Race;
import dev.unknot.sample.Loader;
import dev.unknot.sample.Tpch;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code unknot demo}. */
@Command(
    name = "demo",
    description = "Time slow queries with and without Unknot, on generated data in embedded H2.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class DemoCommand implements Callable<Integer> {
  // Without the setting, H2 answers a repeated text from its last result.
  private static final DatabaseUrl DATABASE = new DatabaseUrl("h2", "mem:demo;QUERY_CACHE_SIZE=0");
  private static final double MAX_SCALE = 0.1;

  @Spec private CommandSpec spec;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description =
          "The TPC-H scale, from 0.001 to 0.1; ${DEFAULT-VALUE} by default."
              + " Twice the scale takes about four times as long.")
  private double scale = 0.015;

  @Override
  public Integer call() throws CannotStartException, SQLException {
    if (!(scale >= Tpch.MIN_SCALE && scale <= MAX_SCALE)) {
      throw new CannotStartException(
          "--scale must be from " + Tpch.MIN_SCALE + " to " + MAX_SCALE + ".");
    }
    PrintWriter out = spec.commandLine().getOut();
    try (Connection raw = DriverManager.getConnection(DATABASE.plain());
        Connection unknot = DriverManager.getConnection(DATABASE.swapped())) {
      out.println("Generating TPC-H data at scale " + scale + " in H2, primary keys only...");
      Loader.load(raw, Tpch.tables(scale), Loader.Indexes.PRIMARY_KEYS);
      out.println("Raw URL:     " + DATABASE.plain());
      out.println("Swapped URL: " + DATABASE.swapped());
      return show(DemoQuery.all(), raw, unknot, out);
    }
  }

  static int show(List<DemoQuery> queries, Connection raw, Connection unknot, PrintWriter out)
      throws SQLException {
    Map<DemoQuery, Race> races = new LinkedHashMap<>();
    for (DemoQuery query : queries) {
      out.printf("%n== %s: %s ==%n%s%n", query.name(), query.rewrite(), query.about());
      out.printf("%nBefore:%n%s%n", query.sql().indent(4));
      Race race = Race.run(query.sql(), raw, unknot);
      races.put(query, race);
      // Explained after the runs, so that the first of them pays for planning.
      printRewrite(Explanation.of(unknot, query.sql()), out);
      printRace(race, out);
    }
    printSummary(races, out);
    boolean same = races.values().stream().allMatch(race -> race.difference().isEmpty());
    out.printf("%n%s%n", same ? "All answers match." : "AN ANSWER DIFFERS. Please report this.");
    return same ? ExitCode.OK : ExitCode.FAILED;
  }

  private static void printRewrite(Explanation explanation, PrintWriter out) {
    if (explanation.rewritten()) {
      out.printf("After:%n%s%n", SqlLayout.of(explanation.sql()).indent(4));
      out.println("Rules:  " + explanation.rules());
    } else {
      out.println("Not rewritten: " + explanation.reason());
    }
  }

  private static void printRace(Race race, PrintWriter out) {
    out.println("Raw:    " + describe(race.raw()));
    out.println("Unknot: " + describe(race.unknot()));
    int rows = race.answer().rowCount();
    String same = "the same (" + rows + (rows == 1 ? " row)" : " rows)");
    out.println("Answer: " + race.difference().map(how -> "DIFFERENT: " + how).orElse(same));
  }

  private static String describe(Race.Times times) {
    return String.format(
        Locale.ROOT,
        "%.1f ms (median of %d runs; the first took %.1f ms)",
        times.median(),
        times.millis().size(),
        times.millis().get(0));
  }

  private static void printSummary(Map<DemoQuery, Race> races, PrintWriter out) {
    out.printf(
        "%n%-19s %-19s %10s %10s %8s  %s%n",
        "Query", "Rewrite", "Raw ms", "Unknot ms", "Gain", "Answer");
    races.forEach(
        (query, race) ->
            out.printf(
                Locale.ROOT,
                "%-19s %-19s %10.1f %10.1f %7.1fx  %s%n",
                query.name(),
                query.rewrite(),
                race.raw().median(),
                race.unknot().median(),
                race.gain(),
                race.difference().isEmpty() ? "same" : "DIFFERENT"));
  }
}

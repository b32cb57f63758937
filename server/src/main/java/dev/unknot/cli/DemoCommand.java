package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Tolerance;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Comparer;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Method;
import dev.unknot.compare.Result;
import dev.unknot.compare.Times;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Workload;
import dev.unknot.compare.report.Report;
import dev.unknot.compare.report.TextReport;
import dev.unknot.demo.DemoQuery;
import dev.unknot.sample.Loader;
import dev.unknot.sample.Tpch;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code unknot demo}. */
@Command(
    name = "demo",
    description =
        "Time slow queries with and without Unknot, on generated data in embedded H2."
            + " The report goes to unknot-demo.html, unless --report is given.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class DemoCommand implements Callable<Integer> {
  // Without the setting, H2 answers a repeated text from its last result.
  private static final DatabaseUrl DATABASE = new DatabaseUrl("h2", "mem:demo;QUERY_CACHE_SIZE=0");
  private static final double MAX_SCALE = 0.1;
  private static final double ORDERS_PER_SCALE = 4_000_000;
  private static final Method METHOD =
      new Method(15, Duration.ofMillis(2500), Duration.ofHours(1), Tolerance.USUAL);

  @Spec private CommandSpec spec;

  @Mixin private ReportOptions reports = new ReportOptions();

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
    reports.defaultTo(Path.of("unknot-demo.html"));
    reports.check(List.of());
    PrintWriter out = spec.commandLine().getOut();
    try (Connection raw = DriverManager.getConnection(DATABASE.plain())) {
      out.println("Generating a fully indexed web shop in H2...");
      try (Statement script = raw.createStatement()) {
        script.execute("SET @orders = " + Math.round(scale * ORDERS_PER_SCALE));
        script.execute("RUNSCRIPT FROM 'classpath:/dev/unknot/demo/shop.sql'");
      }
      out.println("Generating TPC-H data at scale " + scale + " in H2, primary keys only...");
      Loader.load(raw, Tpch.tables(scale), Loader.Indexes.PRIMARY_KEYS);
      out.println("Raw URL:     " + DATABASE.plain());
      out.println("Swapped URL: " + DATABASE.swapped());
      try (ReadSession session = open(DATABASE.swapped())) {
        Report report = show(DemoQuery.all(), session, session, out);
        reports.write(report, out);
        return allMatch(report) ? ExitCode.OK : ExitCode.FAILED;
      }
    }
  }

  static ReadSession open(String swappedUrl) throws SQLException {
    Properties properties = ReadSession.properties(swappedUrl);
    return Sessions.reading(
        DriverManager.getConnection(swappedUrl, properties), METHOD.timeout(), () -> false);
  }

  static Report show(List<DemoQuery> queries, ReadSession raw, ReadSession unknot, PrintWriter out)
      throws SQLException {
    Instant started = Instant.now();
    Comparer comparer = new Comparer(raw, unknot, Comparer.Route.SWAPPED, METHOD, () -> false);
    Map<DemoQuery, Result> results = new LinkedHashMap<>();
    for (DemoQuery query : queries) {
      out.printf("%n== %s: %s ==%n%s%n", query.name(), query.rewrite(), query.about());
      out.printf("%nBefore:%n%s%n", query.sql().indent(4));
      Entry entry = new Entry(query.name(), "the demo", query.sql(), null);
      Result result = comparer.compare(entry, entry);
      results.put(query, result);
      print(result, out);
    }
    printSummary(results, out);
    Report report =
        new Report(
            started,
            Report.Subject.of("as written", raw),
            Report.Subject.of("rewritten", unknot),
            METHOD,
            Workload.of(results.values().stream().map(Result::entry).toList()),
            List.copyOf(results.values()));
    String trouble = report.count(Verdict.DIFFERENT) > 0 ? "AN ANSWER DIFFERS." : "A QUERY FAILED.";
    out.printf(
        "%n%s%n", allMatch(report) ? "All answers match." : trouble + " Please report this.");
    return report;
  }

  private static boolean allMatch(Report report) {
    return report.count(Verdict.SAME) == report.statements();
  }

  private static void print(Result result, PrintWriter out) {
    Result.Form b = result.b();
    if (result.rewritten() && b != null) {
      out.printf("After:%n%s%n", SqlLayout.of(b.sql()).indent(4));
      out.println("Rules:  " + String.join(", ", result.rules()));
    } else {
      out.println("Not rewritten: " + result.why());
    }
    Gain gain = result.gain();
    if (gain != null) {
      out.println("Raw:    " + describe(gain.a()));
      out.println("Unknot: " + describe(gain.b()));
    }
    Long rows = result.a().rows();
    if (result.verdict() == Verdict.SAME && rows != null) {
      out.println("Answer: the same (" + rows + (rows == 1 ? " row)" : " rows)"));
    } else {
      String details = String.join("\n        ", TextReport.details(result));
      out.println("Answer: " + verdict(result) + ": " + details);
    }
  }

  private static String describe(Times times) {
    return String.format(
        Locale.ROOT,
        "%.1f ms (median of %d runs; the first took %.1f ms)",
        times.median(),
        times.samples().size(),
        times.first());
  }

  private static void printSummary(Map<DemoQuery, Result> results, PrintWriter out) {
    String line = "%-19s %-19s %10s %10s %8s  %s%n";
    out.printf("%n" + line, "Query", "Rewrite", "Raw ms", "Unknot ms", "Gain", "Answer");
    results.forEach(
        (query, result) -> {
          Gain gain = result.gain();
          out.printf(
              line,
              query.name(),
              query.rewrite(),
              gain == null ? "" : tenths(gain.a().median()),
              gain == null ? "" : tenths(gain.b().median()),
              gain == null ? "" : tenths(gain.ratio()) + "x",
              verdict(result));
        });
  }

  private static String tenths(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  private static String verdict(Result result) {
    String words = result.verdict().words();
    return result.verdict() == Verdict.SAME ? words : words.toUpperCase(Locale.ROOT);
  }
}

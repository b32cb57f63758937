package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Comparer;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Method;
import dev.unknot.compare.input.BadInputException;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Markers;
import dev.unknot.compare.input.Values;
import dev.unknot.compare.input.Workload;
import dev.unknot.compare.report.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code unknot compare}. */
@Command(
    name = "compare",
    description =
        "Run each statement as written (A) and as rewritten (B), and compare answers and times."
            + " Nothing is written to the database, unless --writes says so.",
    exitCodeList = {
      "0:No answer differs",
      "1:An answer differs, every statement was skipped or failed, or --fail-on-slowdown found a slowdown",
      "2:Bad usage, or no connection"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private ConnectionOptions database = new ConnectionOptions();

  @Mixin private ReportOptions reports = new ReportOptions();

  @Option(
      names = "--against",
      paramLabel = "FILE",
      description = "Take B from this file's statements, in the same order, not from Unknot.")
  private @Nullable Path against;

  @Mixin private SecondDatabaseOptions secondDatabase = new SecondDatabaseOptions();

  @Option(
      names = "--param",
      paramLabel = "VALUE",
      description =
          "The value of the next ?, such as 3, abc or date:2024-01-31, or name=3 for :name, for statements without a"
              + " '-- params:' line. May be repeated.")
  private List<String> parameters = new ArrayList<>();

  @Mixin private TrafficOptions traffic = new TrafficOptions();
  @Mixin private ProposalOptions proposals = new ProposalOptions();
  @Mixin private MethodOptions measuring = new MethodOptions();

  @Option(
      names = "--writes",
      description =
          "Also run the writes that would be rewritten, in transactions that are rolled back.")
  private boolean writes;

  @Option(names = "--fail-on-slowdown", description = "Exit with 1 also if B is clearly slower.")
  private boolean failOnSlowdown;

  @Parameters(
      arity = "0..*",
      paramLabel = "FILE_OR_FOLDER",
      description =
          "SQL scripts, capture files, logs, exported statistics, folders of them, or - for standard input.")
  private List<Path> inputs = new ArrayList<>();

  @Override
  public Integer call() throws CannotStartException, SQLException {
    Method method = measuring.method();
    checkParameters();
    InputFiles.Choice choice = traffic.choice(!inputs.isEmpty(), parameters);
    ConnectionOptions other = secondDatabase.beside(database);
    boolean rewrites = other == null ? against == null : secondDatabase.isSwapped();
    proposals.check(rewrites, method);
    if (writes && (other != null || against != null)) {
      throw new CannotStartException(
          "--writes compares only with Unknot's rewrite, on one database.");
    }
    PrintWriter out = spec.commandLine().getOut();
    try (Interruption interruption = new Interruption();
        Sessions first = new Sessions(database, method.timeout(), interruption);
        Sessions second =
            new Sessions(other == null ? database : other, method.timeout(), interruption)) {
      InputFiles files = new InputFiles(inputs, out, interruption);
      InputFiles others =
          against == null ? null : new InputFiles(List.of(against), out, interruption);
      reports.check(Stream.concat(files.paths().stream(), Stream.ofNullable(against)).toList());
      ReadSession left = first.plain();
      ReadSession right = other == null ? left : second.plain();
      Workload workload = files.read(left, choice);
      List<Entry> a = workload.entries();
      List<Entry> b = others == null ? a : alternatives(others, right, a);
      Comparer.Route route = rewrites ? Comparer.Route.REWRITTEN : Comparer.Route.AS_WRITTEN;
      String title =
          rewrites ? Report.REWRITTEN : against != null ? "the alternative" : "as written";
      Report empty =
          new Report(
              Instant.now(),
              Report.Subject.of("as written", left),
              Report.Subject.of(title, right),
              method,
              workload,
              List.of());
      Survey survey = new Survey(first, second, other == null, writes, route, method, interruption);
      Report report =
          new CompareRun(empty, reports, out, interruption)
              .through(at -> survey.of(a.get(at), b.get(at)));
      proposals.write(report, out);
      boolean slower = failOnSlowdown && report.count(Gain.Speed.SLOWER) > 0;
      return slower || report.count(Verdict.DIFFERENT) > 0 || report.foundNothing()
          ? ExitCode.FAILED
          : ExitCode.OK;
    }
  }

  private void checkParameters() throws CannotStartException {
    try {
      for (String parameter : parameters) {
        Values.parse(parameter, "--param");
      }
    } catch (BadInputException e) {
      throw new CannotStartException(e.getMessage() + ".", e);
    }
  }

  private static List<Entry> alternatives(
      InputFiles files, ReadSession session, List<Entry> originals)
      throws CannotStartException, SQLException {
    List<Entry> entries =
        new ArrayList<>(
            files
                .read(session, new InputFiles.Choice(false, Integer.MAX_VALUE, List.of()))
                .entries());
    if (entries.size() != originals.size()) {
      throw new CannotStartException(
          "--against pairs statements by their order, but it has %d and the input has %d."
              .formatted(entries.size(), originals.size()));
    }
    for (int at = 0; at < entries.size(); at++) {
      Entry entry = entries.get(at);
      if (entry.values() == null && !Markers.in(session.lexicon(), entry.sql()).isEmpty()) {
        entries.set(at, entry.with(entry.sql(), Values.borrowed(originals.get(at), entry)));
      }
    }
    return entries;
  }
}

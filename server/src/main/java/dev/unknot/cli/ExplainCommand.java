package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.compare.Comparer;
import dev.unknot.compare.Method;
import dev.unknot.compare.Result;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Markers;
import dev.unknot.compare.input.Workload;
import dev.unknot.compare.report.Report;
import dev.unknot.dialect.Lexicon;
import dev.unknot.run.Explanation;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code unknot explain}. */
@Command(
    name = "explain",
    description =
        "Show what Unknot would send for a statement, or for those of a folder or a log, and why, without running anything.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private ConnectionOptions database = new ConnectionOptions();

  @Mixin private TrafficOptions traffic = new TrafficOptions();
  @Mixin private ReportOptions reports = new ReportOptions();

  @Parameters(
      arity = "0..*",
      paramLabel = "SQL_OR_FILE",
      description =
          "One statement, which may hold markers. Or whatever compare reads: files, logs, folders, or - for standard input.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws CannotStartException, SQLException {
    if (arguments.size() == 1 && !isFile(arguments.get(0))) {
      if (arguments.get(0).isBlank()) {
        throw new CannotStartException("The statement is empty.");
      }
      try (Connection connection = database.connect()) {
        Lexicon lexicon = Lexicon.of(connection);
        String sql = Markers.withoutExplain(lexicon, arguments.get(0).strip());
        print(explain(connection, Markers.of(lexicon, sql).sql()));
      }
      return ExitCode.OK;
    }
    return survey(traffic.choice(!arguments.isEmpty(), List.of()));
  }

  private int survey(InputFiles.Choice choice) throws CannotStartException, SQLException {
    Method method = new MethodOptions().method();
    PrintWriter out = spec.commandLine().getOut();
    try (Interruption interruption = new Interruption();
        Sessions sessions = new Sessions(database, method.timeout(), interruption)) {
      InputFiles files = new InputFiles(paths(), out, interruption);
      reports.check(files.paths());
      ReadSession session = sessions.plain();
      Workload workload = files.read(session, choice);
      List<Entry> entries = workload.entries();
      Survey survey =
          new Survey(
              sessions, sessions, true, false, Comparer.Route.EXPLAINED, method, interruption);
      Report empty =
          new Report(
              Instant.now(),
              Report.Subject.of("as written", session),
              Report.Subject.of(Report.REWRITTEN, session),
              method,
              workload,
              List.of());
      if (entries.size() == 1 && workload.totals() == null && workload.unread().isEmpty()) {
        Result result = survey.of(entries.get(0), entries.get(0));
        print(result);
        reports.write(empty.with(List.of(result)), out);
        return ExitCode.OK;
      }
      Report report =
          new CompareRun(empty, reports, out, interruption)
              .through(at -> survey.of(entries.get(at), entries.get(at)));
      return report.foundNothing() ? ExitCode.FAILED : ExitCode.OK;
    }
  }

  private List<Path> paths() throws CannotStartException {
    try {
      return arguments.stream().map(Path::of).toList();
    } catch (InvalidPathException e) {
      throw new CannotStartException("Give one statement, in quotes, or else files.", e);
    }
  }

  /** A mistyped path is not to be explained as SQL. */
  private static boolean isFile(String argument) {
    return argument.equals("-")
        || new File(argument).exists()
        || argument.matches("[^\\s(*]*[./\\\\][^\\s(*]*");
  }

  private static Explanation explain(Connection unknot, String sql) throws SQLException {
    // Prepared, so that ? is read as a marker.
    try (PreparedStatement explain = unknot.prepareStatement("EXPLAIN REWRITE " + sql);
        ResultSet row = explain.executeQuery()) {
      return Explanation.read(row);
    }
  }

  private void print(Result result) {
    Result.Form sent = Objects.requireNonNullElse(result.b(), result.a());
    String reason = result.why().isEmpty() ? result.finding().reason() : result.why();
    print(
        result.rewritten(),
        sent.sql(),
        String.join(", ", result.rules()),
        reason,
        result.a().plan(),
        sent.plan());
  }

  private void print(Explanation it) {
    print(it.rewritten(), it.sql(), it.rules(), it.reason(), it.planBefore(), it.planAfter());
  }

  private void print(
      boolean rewritten,
      String sql,
      String rules,
      String reason,
      String planBefore,
      String planAfter) {
    PrintWriter out = spec.commandLine().getOut();
    out.println("Rewritten: " + (rewritten ? "yes" : "no"));
    out.println("Reason:    " + reason);
    if (!rules.isBlank()) {
      out.println("Rules:     " + rules);
    }
    // The SQL is not indented: that would change a literal that spans lines.
    out.printf("%nSQL sent:%n%s%n", SqlLayout.of(sql));
    printPlan(out, rewritten ? "Plan before" : "Plan", planBefore);
    if (rewritten) {
      printPlan(out, "Plan after", planAfter);
    }
    out.flush();
  }

  private static void printPlan(PrintWriter out, String heading, String plan) {
    if (!plan.isBlank()) {
      out.printf("%n%s:%n%s", heading, plan.indent(2));
    }
  }
}

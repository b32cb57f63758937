package dev.unknot.cli;

import dev.unknot.check.answer.Value;
import dev.unknot.check.answer.Verdict;
import dev.unknot.compare.Comparer;
import dev.unknot.compare.Gain;
import dev.unknot.compare.Method;
import dev.unknot.compare.input.BadInputException;
import dev.unknot.compare.input.Entry;
import dev.unknot.compare.input.Scripts;
import dev.unknot.compare.report.Report;
import dev.unknot.dialect.Lexicon;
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
            + " Nothing is written to the database.",
    exitCodeList = {
      "0:No answer differs",
      "1:An answer differs, or --fail-on-slowdown found a slowdown",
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
          "The value of the next ?, such as 3, abc or date:2024-01-31, for statements without a"
              + " '-- params:' line. May be repeated.")
  private List<String> parameters = new ArrayList<>();

  @Mixin private MethodOptions measuring = new MethodOptions();

  @Option(names = "--fail-on-slowdown", description = "Exit with 1 also if B is clearly slower.")
  private boolean failOnSlowdown;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE_OR_FOLDER",
      description = "SQL scripts, capture files, folders of them, or - for standard input.")
  private List<Path> inputs = new ArrayList<>();

  @Override
  public Integer call() throws CannotStartException, SQLException {
    Method method = measuring.method();
    List<Value> values = values();
    InputFiles files = new InputFiles(inputs);
    InputFiles others = against == null ? null : new InputFiles(List.of(against));
    reports.check(Stream.concat(files.paths().stream(), Stream.ofNullable(against)).toList());
    ConnectionOptions other = secondDatabase.beside(database);
    try (Interruption interruption = new Interruption();
        Sessions first = new Sessions(database, method.timeout(), interruption);
        Sessions own = other == null ? null : new Sessions(other, method.timeout(), interruption)) {
      Sessions second = own == null ? first : own;
      List<Entry> a = files.entries(first.current().lexicon(), at -> values);
      if (a.isEmpty()) {
        throw new CannotStartException("The input holds no statement.");
      }
      List<Entry> b = others == null ? a : alternatives(others, second.current().lexicon(), a);
      boolean rewrites = other == null ? against == null : secondDatabase.isSwapped();
      Comparer.Route route = rewrites ? Comparer.Route.REWRITTEN : Comparer.Route.AS_WRITTEN;
      String title = rewrites ? "rewritten" : against != null ? "the alternative" : "as written";
      Report empty =
          new Report(
              Instant.now(),
              Report.Subject.of("as written", first.current()),
              Report.Subject.of(title, second.current()),
              method,
              a.size(),
              List.of());
      CompareRun run = new CompareRun(empty, a, reports, spec.commandLine().getOut(), interruption);
      Report report =
          run.through(
              at ->
                  new Comparer(first.current(), second.current(), route, method, interruption)
                      .compare(a.get(at), b.get(at)));
      boolean slower = failOnSlowdown && report.count(Gain.Speed.SLOWER) > 0;
      return slower || report.count(Verdict.DIFFERENT) > 0 ? ExitCode.FAILED : ExitCode.OK;
    }
  }

  private @Nullable List<Value> values() throws CannotStartException {
    List<Value> values = new ArrayList<>();
    try {
      for (String parameter : parameters) {
        values.add(Scripts.value(parameter, "--param"));
      }
    } catch (BadInputException e) {
      throw new CannotStartException(e.getMessage() + ".", e);
    }
    return values.isEmpty() ? null : values;
  }

  private static List<Entry> alternatives(InputFiles files, Lexicon syntax, List<Entry> originals)
      throws CannotStartException {
    List<Entry> entries =
        files.entries(syntax, at -> at < originals.size() ? originals.get(at).values() : null);
    if (entries.size() != originals.size()) {
      throw new CannotStartException(
          "--against pairs statements by their order, but it has %d and the input has %d."
              .formatted(entries.size(), originals.size()));
    }
    return entries;
  }
}

package dev.unknot.it.cases;

import dev.unknot.it.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The checks of {@link CasesTest} as a command, which can also read a file from anywhere. */
@Command(name = "run.sh cases.Cases", description = "Holds cases against the raw driver.")
public final class Cases implements Callable<Integer> {
  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "Default: all that are available.")
  private List<Database> databases = Database.allAvailable();

  @Option(
      names = {"-f", "--file"},
      description = "A path, or part of the name of a file in the cases folder.")
  private String file = "";

  @Option(
      names = {"-c", "--case"},
      description = "A regular expression to find in the names of cases.")
  private String names = "";

  @Option(names = "--show", description = "Also print the rewrites of cases that pass.")
  private boolean show;

  @Option(names = "--brief", description = "One line for each case that fails.")
  private boolean brief;

  @Option(
      names = "--any-version",
      description = "Ignore marks, and skip what the database cannot run as written.")
  private boolean anyVersion;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  private final List<String> refused = new ArrayList<>();
  private int ran;
  private int failed;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Cases()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws SQLException {
    List<CaseFile> files =
        Files.isRegularFile(Path.of(file))
            ? List.of(CaseFile.read(Path.of(file)))
            : CaseFile.all().stream().filter(each -> each.name().contains(file)).toList();
    for (Database database : databases) {
      for (CaseFile each : files) {
        try (CaseRunner runner = new CaseRunner(each, database, anyVersion)) {
          for (Case checked : runner.cases(names)) {
            (anyVersion ? runner.runForAnswers(checked) : runner.runIfAccepted(checked))
                .ifPresentOrElse(this::report, () -> refused.add(checked.name()));
          }
        }
      }
    }
    if (!refused.isEmpty()) {
      System.out.println(refused.size() + " cases were refused as written: " + refused);
    }
    System.out.println(ran + " cases ran, " + failed + " failed");
    return ran > 0 && failed == 0 ? 0 : 1;
  }

  private void report(CaseRunner.Result result) {
    ran++;
    if (result.findings().isEmpty()) {
      if (show) {
        System.out.println("ok " + result);
      }
      return;
    }
    failed++;
    String line =
        "%s: %s (%s)"
            .formatted(
                result.title(), result.findings().get(0).sort(), result.explanation().reason());
    System.out.println("FAILED " + (brief ? line : result));
  }
}

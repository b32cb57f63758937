package dev.unknot.it.overhead;

import dev.unknot.it.Database;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What Unknot costs where it gains nothing. docs/overhead.md has the method. */
@Command(
    name = "overhead.Overhead",
    showDefaultValues = true,
    description = "Measures what Unknot adds. Exits with 1 if a target is missed.")
public final class Overhead implements Callable<Integer> {
  enum Part {
    MEMORY,
    UNTOUCHED,
    SETTLED,
    START
  }

  @Spec private CommandSpec command;

  @Option(
      names = {"-p", "--part"},
      split = ",",
      description = "Of memory, untouched, settled and start.")
  private List<Part> parts = List.of(Part.values());

  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "The databases to run on. Memory is always measured on H2.")
  private List<Database> databases = List.of(Database.H2, Database.POSTGRES);

  @Option(
      names = {"-l", "--load"},
      split = ",",
      description = "The untouched statements, of ${COMPLETION-CANDIDATES}.")
  private List<Load> loads = List.of(Load.values());

  @Option(names = "--threads", split = ",", description = "The threads that send those.")
  private List<Integer> threads = List.of(1, 16);

  @Option(names = "--control", description = "Send those raw on both sides, to show the noise.")
  private boolean control;

  @Option(names = "--seconds", description = "The time measured for one row of a table.")
  private double seconds = 1;

  @Option(names = "--starts", description = "The new JVMs for each side of a first statement.")
  private int starts = 5;

  @Option(
      names = "--planned",
      description = "The shapes to plan for memory; other kinds take fewer.")
  private int planned = 27_000;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Overhead())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    checkOptions();
    Report report = new Report();
    long nanos = (long) (seconds * 1e9);
    // First, since what the other parts leave in the caches would count as the baseline.
    if (parts.contains(Part.MEMORY)) {
      new Memory(report, planned).run();
    }
    if (parts.contains(Part.UNTOUCHED)) {
      new Untouched(report, nanos, control).run(databases, loads, threads);
    }
    if (parts.contains(Part.SETTLED)) {
      new Settled(report).run(databases);
    }
    if (parts.contains(Part.START)) {
      new Start(report, starts).run(databases);
    }
    return report.missed() ? 1 : 0;
  }

  private void checkOptions() {
    require(seconds > 0, "--seconds must be above 0.");
    require(starts > 0, "--starts must be above 0.");
    require(planned > 2, "--planned must be above 2.");
    require(threads.stream().allMatch(count -> count > 0), "--threads must be above 0.");
    for (Database database : parts.equals(List.of(Part.MEMORY)) ? List.<Database>of() : databases) {
      require(
          database.available(), database.id() + " is not running; see it-tests/databases.sh start");
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }
}

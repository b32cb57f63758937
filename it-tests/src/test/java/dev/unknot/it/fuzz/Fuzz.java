package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Profile;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The long run of the fuzzer. */
@Command(
    name = "run.sh fuzz.Fuzz",
    description = "Holds the rewrites of generated queries against the raw driver.",
    showDefaultValues = true)
public final class Fuzz implements Callable<Integer> {
  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "The databases to run on.")
  private List<Database> databases = Database.allAvailable();

  @Option(
      names = {"-p", "--profile"},
      split = ",",
      description = "The kinds of query, taken in turn.")
  private List<Profile> profiles = List.of(Profile.values());

  @Option(
      names = {"-s", "--seed"},
      description = "Decides the tables and the queries.")
  private long seed = 1;

  @Option(
      names = {"-n", "--count"},
      description = "Queries for each database.")
  private int count = 10_000;

  @Option(names = "--first", description = "The number of the first query.")
  private int first;

  @Option(names = "--until-failure", description = "Start no query after one has failed.")
  private boolean untilFailure;

  @Option(names = "--seconds", description = "Start no query on a database after this long.")
  private int mostSeconds = Integer.MAX_VALUE;

  @Option(names = "--examples", description = "Failures of each group to shrink and print.")
  private int examples = 3;

  @Option(
      names = "--check-oracle",
      description = "Leave out Unknot, and look for queries that the database answers in two ways.")
  private boolean checksOracle;

  @Option(names = "--stop", description = "Stop each text early instead; MariaDB must survive.")
  private boolean stops;

  @Option(
      names = "--forms-every",
      description = "Also run the forms that are not sent, for every nth query.")
  private int formsEvery = 1;

  @Option(
      names = "--large-every",
      description = "Give every nth schema a large table, and statistics.")
  private int largeEvery = Fuzzer.Settings.LARGE_EVERY;

  @Option(names = "--whole", description = "Print failures without shrinking them.")
  private boolean whole;

  @Option(names = "--print", description = "Only print a sample of queries.")
  private boolean printsOnly;

  @Option(names = "--mangle", description = "Plan damaged texts instead; none may throw or hang.")
  private boolean mangles;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Fuzz()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws SQLException, ExecutionException, InterruptedException {
    int failures = 0;
    Fuzzer.Aim aim =
        checksOracle ? Fuzzer.Aim.ORACLE : stops ? Fuzzer.Aim.STOPS : Fuzzer.Aim.REWRITES;
    for (Database database : databases) {
      Fuzzer.Settings settings =
          new Fuzzer.Settings(database, profiles, seed, aim, formsEvery, largeEvery);
      if (printsOnly) {
        for (int number = first; number < first + count; number++) {
          System.out.println(
              settings.query(settings.schema(number), number, 0).toQuery().sql() + ";");
        }
      } else if (mangles) {
        List<String> faults = new Mangler(settings).run(count);
        faults.forEach(System.out::println);
        System.out.printf("== %s: %d texts, %d faults%n", database.id(), count, faults.size());
        failures += faults.size();
      } else {
        long start = System.nanoTime();
        Report report = new Report(examples, System.out::println);
        report.shrinks = !whole;
        new Fuzzer(settings, report)
            .run(
                first,
                count,
                () ->
                    secondsSince(start) < mostSeconds
                        && !(untilFailure && report.failures.total() > 0));
        long seconds = secondsSince(start);
        System.out.printf("== %s, seed %d, %d s: %s%n", database.id(), seed, seconds, report);
        failures += report.failures.total();
      }
    }
    return failures == 0 ? 0 : 1;
  }

  private static long secondsSince(long start) {
    return (System.nanoTime() - start) / 1_000_000_000;
  }
}

package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.Jdbc;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.ErrorKind;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.fuzz.generate.Schema;
import dev.unknot.it.fuzz.generate.Sql;
import dev.unknot.it.fuzz.generate.WriteGenerator;
import dev.unknot.it.writes.Effect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Runs generated writes through Unknot and the raw driver, each in a transaction that it rolls
 * back, and compares their results and all tables. A write depends only on the seed and its number.
 */
@Command(
    name = "run.sh fuzz.WriteFuzz",
    description = "Holds the rewrites of generated writes against the raw driver.",
    showDefaultValues = true)
public final class WriteFuzz implements Callable<Integer> {
  private static final int WRITES_PER_SCHEMA = 200;

  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "The databases to run on.")
  private List<Database> databases = Database.allAvailable();

  @Option(
      names = {"-s", "--seed"},
      description = "Decides the tables and the writes.")
  private long seed = 1;

  @Option(
      names = {"-n", "--count"},
      description = "Writes for each database.")
  private int count = 20_000;

  @Option(names = "--first", description = "The number of the first write.")
  private int first;

  @Option(names = "--seconds", description = "Start no write on a database after this long.")
  private int mostSeconds = Integer.MAX_VALUE;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  /** What a run on one database found. */
  static final class Outcome {
    final List<String> failures = new ArrayList<>();
    int writes;
    int rewritten;
    int failing;
    int errorsNotNeeded;

    @Override
    public String toString() {
      return "%d writes, %d rewritten, %d that fail as written, %d errors not needed, %d failures"
          .formatted(writes, rewritten, failing, errorsNotNeeded, failures.size());
    }
  }

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new WriteFuzz())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws SQLException {
    int failures = 0;
    for (Database database : databases) {
      Outcome outcome = run(database, first, count);
      outcome.failures.forEach(System.out::println);
      System.out.printf("== %s, seed %d, from %d: %s%n", database.id(), seed, first, outcome);
      failures += outcome.failures.size();
    }
    return failures == 0 ? 0 : 1;
  }

  Outcome run(Database database, int from, int writes) throws SQLException {
    Outcome outcome = new Outcome();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(mostSeconds);
    IntPredicate goesOn = number -> number < from + writes && System.nanoTime() - end < 0;
    for (int number = from; goesOn.test(number); ) {
      int round = number / WRITES_PER_SCHEMA;
      Schema schema =
          round % 3 == 1
              ? Schema.ofApplication(database, mix(-1 - round))
              : Schema.generate(database, mix(-1 - round));
      try (Scratch scratch = database.scratchOnDefaults()) {
        scratch.execute(WriteGenerator.setup(schema).toArray(String[]::new));
        // The settings go round with other periods than the schemas.
        String locks = round % 4 < 2 ? "unknot.writes=same-locks" : "unknot.writes=any-locks";
        Connection raw = begin(scratch.raw(), database, round);
        Connection swapped =
            begin(
                scratch.unknot("unknot.mode=always", "unknot.fallback=false", locks),
                database,
                round);
        do {
          new WriteTrial(schema, raw, swapped, outcome)
              .run(WriteGenerator.generate(schema, mix(number)), number);
        } while (goesOn.test(++number) && number % WRITES_PER_SCHEMA != 0);
      }
    }
    return outcome;
  }

  private static Connection begin(Connection connection, Database database, int round)
      throws SQLException {
    if (database != Database.SQLITE) {
      connection.setTransactionIsolation(
          round % 2 == 0
              ? Connection.TRANSACTION_REPEATABLE_READ
              : Connection.TRANSACTION_READ_COMMITTED);
    }
    if (database == Database.POSTGRES) {
      Jdbc.run(connection, "SET jit = off");
    }
    connection.setAutoCommit(false);
    return connection;
  }

  private long mix(int number) {
    return seed * 1_000_000_007L + number;
  }

  /** One write. */
  private record WriteTrial(Schema schema, Connection raw, Connection swapped, Outcome outcome) {
    void run(Sql sql, int number) throws SQLException {
      Query write = sql.toQuery();
      Effect original = effect(raw, write);
      Effect ours = effect(swapped, write);
      outcome.writes++;
      outcome.rewritten += ours.rewritten() ? 1 : 0;
      outcome.failing += original.result().failed() ? 1 : 0;
      Optional<String> difference = original.differenceOf(ours, comparison());
      if (original.result().failed()
          && (ours.result().failed()
              ? failsEitherWay(original, ours)
              : needsNoFailingValue(sql, ours))) {
        outcome.errorsNotNeeded += ours.result().failed() ? 0 : 1;
      } else if (difference.isPresent()) {
        outcome.failures.add(
            "-- write %d%n%s;%n%s;%n-- %s%n%s%n%s%n"
                .formatted(
                    number,
                    String.join(";\n", schema.onlyTablesIn(write.sql()).setup()),
                    write.sql(),
                    write.parameters(),
                    Explanation.of(swapped, write),
                    difference.get()));
        swapped.rollback();
      }
    }

    /** Of the errors that several rows raise, the order of the rows decides which is reported. */
    private static boolean failsEitherWay(Effect original, Effect ours) {
      return Stream.of(original, ours)
          .map(effect -> effect.result().failure())
          .allMatch(
              failure ->
                  ErrorKind.of(failure).comesFromRows()
                      || String.valueOf(failure.getSQLState()).startsWith("23"));
    }

    /** Whether ours is the effect whatever a subquery with too many rows is taken to give. */
    private boolean needsNoFailingValue(Sql sql, Effect ours) throws SQLException {
      for (int substitute = 0; substitute < 2; substitute++) {
        Effect without = effect(raw, sql.substituted(substitute).toQuery());
        if (without.differenceOf(ours, comparison().to(Comparison.Depth.VALUES)).isPresent()) {
          return false;
        }
      }
      return true;
    }

    private Comparison comparison() {
      return new Comparison(schema.database(), Comparison.Depth.LABELS, false, true);
    }

    private Effect effect(Connection connection, Query write) throws SQLException {
      boolean creates = write.sql().startsWith("CREATE");
      return Effect.of(
          connection,
          write,
          creates ? List.of(WriteGenerator.MADE) : WriteGenerator.tables(schema));
    }
  }
}

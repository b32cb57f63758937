package dev.unknot.it.fuzz.suites;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.ErrorKind;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.fuzz.Fuzzer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Holds Unknot against the raw driver on the queries of the databases' own test suites. */
@Command(name = "fuzz.suites.Suites", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Suites implements Callable<Integer> {
  private static final int MOST_ROWS = 150;
  private static final int SETUP_SECONDS = 5;
  private static final long SLOW = TimeUnit.MILLISECONDS.toNanos(500);

  @Option(
      names = {"-d", "--database"},
      required = true,
      description = "The database to run on.")
  Database database;

  @Option(names = "--around", description = "Queries to build around each one of the files.")
  int around = 3;

  @Option(
      names = {"-s", "--seed"},
      description = "Decides those queries.")
  long seed = 1;

  @Parameters(arity = "1..*", description = "Test files of MariaDB, MySQL, PostgreSQL or SQLite.")
  List<Path> files;

  int queries;
  int withForms;
  int differences;
  private boolean runsRewrites;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Suites()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    for (Path file : files) {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      Random random = new Random(seed * 31 + file.getFileName().toString().hashCode());
      for (Iterator<String> rest = Script.statements(text, database).iterator(); rest.hasNext(); ) {
        try (Scratch scratch = database.scratchOnDefaults()) {
          runUntilReset(file, rest, scratch, random);
        } catch (SQLException lost) {
          differences += runsRewrites ? 1 : 0;
          System.out.printf(
              "-- %s: %s lost the server: %s%n",
              file, runsRewrites ? "a rewrite" : "the raw driver", lost);
          Fuzzer.awaitRestart(database);
        }
      }
    }
    System.out.printf(
        "== %d queries, %d with forms, %d differences%n", queries, withForms, differences);
    return differences == 0 ? 0 : 1;
  }

  private void runUntilReset(Path file, Iterator<String> rest, Scratch scratch, Random random)
      throws SQLException {
    Connection writer = scratch.raw();
    Referee referee = new Referee(scratch, true);
    for (String sql; rest.hasNext() && !(sql = rest.next()).equals(Script.RESET); ) {
      if (!Script.isQuery(sql)) {
        setUp(writer, sql);
        referee.forgetTables();
        continue;
      }
      Answer answer = judge(file, sql, referee);
      int rows = answer == null || answer.columns().isEmpty() ? 0 : answer.rows().size();
      for (int i = 0; i < around && rows > 0 && rows <= MOST_ROWS; i++) {
        judge(file, Surroundings.around(sql, answer, random), referee);
      }
    }
  }

  /** Suites test errors too, so a statement may fail. */
  private void setUp(Connection writer, String sql) throws SQLException {
    runsRewrites = false;
    try (Statement statement = writer.createStatement()) {
      statement.setQueryTimeout(SETUP_SECONDS);
      statement.execute(sql);
    } catch (SQLException e) {
      if (ErrorKind.of(e) == ErrorKind.CONNECTION && writer.isClosed()) {
        throw e;
      }
    }
  }

  /** The original's answer; null if it gives none, or is too slow to be run many times. */
  private Answer judge(Path file, String sql, Referee referee) throws SQLException {
    Query query = Query.of(sql);
    runsRewrites = false;
    long start = System.nanoTime();
    Answer original;
    try {
      original = referee.original(query);
    } catch (RuntimeException unreadableForItsDriver) {
      return null;
    }
    original.requireServer();
    if (original.failed() || System.nanoTime() - start > SLOW) {
      return null;
    }
    runsRewrites = true;
    Referee.Verdict verdict = referee.judge(query, original);
    queries++;
    withForms += verdict.forms().isEmpty() ? 0 : 1;
    // A text that goes out as written differs only where the database gives two answers.
    verdict.findings().stream()
        .filter(found -> !found.context().startsWith("sent unchanged"))
        .findFirst()
        .ifPresent(
            found -> {
              differences++;
              System.out.printf("-- %s%n%s;%n%s%n%n", file, sql.replaceAll("\\s+", " "), found);
            });
    return original;
  }
}

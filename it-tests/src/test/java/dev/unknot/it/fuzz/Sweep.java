package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A command that judges a list of queries, prints those that differ, and counts them. */
abstract class Sweep implements Callable<Integer> {
  @Option(
      names = {"-d", "--database"},
      split = ",",
      description = "Default: all that are available.")
  private List<Database> databases = Database.allAvailable();

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  private boolean help;

  private int ran;
  private int rewritten;
  private int failed;

  abstract void sweep(Database database) throws Exception;

  /** The exit code is 1 if a query differs, and if none was rewritten, since that shows nothing. */
  final int execute(String... arguments) {
    return new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments);
  }

  final void check(String title, Query query, Answer original, Referee referee)
      throws SQLException {
    Referee.Verdict verdict = referee.judge(query, original);
    ran++;
    rewritten += verdict.explanation().rewritten() ? 1 : 0;
    if (!verdict.findings().isEmpty()) {
      failed++;
      System.out.printf(
          "FAILED %s%n  original: %s%n%s%n",
          title, query.sql(), verdict.findings().get(0).toString().indent(2));
    }
  }

  @Override
  public final Integer call() throws Exception {
    for (Database database : databases) {
      sweep(database);
    }
    System.out.printf("%d queries ran, %d were rewritten, %d failed%n", ran, rewritten, failed);
    return rewritten > 0 && failed == 0 ? 0 : 1;
  }
}

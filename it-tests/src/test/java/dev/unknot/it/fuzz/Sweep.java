package dev.unknot.it.fuzz;

import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import java.sql.SQLException;

/** Judges a list of queries, prints those that differ, and counts them. */
final class Sweep {
  private int ran;
  private int rewritten;
  private int failed;

  void check(String title, Query query, Answer original, Referee referee) throws SQLException {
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

  /** Prints the counts, and gives the exit code. */
  int finish() {
    System.out.printf("%d queries ran, %d were rewritten, %d failed%n", ran, rewritten, failed);
    return ran > 0 && failed == 0 ? 0 : 1;
  }
}

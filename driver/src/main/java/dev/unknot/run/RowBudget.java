package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.TimeLimiter.Overrun;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;

/**
 * Finds out whether an original that no timer may stop would keep a budget, by limiting the rows
 * that it reads. A text that meets this limit ends with some of its rows and a mere warning, which
 * a proxy may lose. So these rows are never the caller's.
 */
final class RowBudget implements TimeLimiter.Reader {
  /** A row takes from 40 ns to some microseconds, so a short run finds the pace first. */
  private static final long FIRST_NANOS_PER_ROW = 4_000;

  private static final double MARGIN = 1.25;
  private static final int STOPPED = 1931;

  private boolean stopped;

  private RowBudget() {}

  /**
   * Returns if the original kept the budget.
   *
   * @throws Overrun if it did not
   */
  static void rehearse(Runner runner, OwnText original, Dialect dialect, long nanos)
      throws SQLException {
    double rows = Math.max(1, nanos / FIRST_NANOS_PER_ROW);
    boolean ended = false;
    while (!ended) {
      OwnText text = original.readingAtMost((long) rows, dialect);
      long start = System.nanoTime();
      ended = new RowBudget().ends(runner, text, dialect);
      long took = System.nanoTime() - start;
      if (took > nanos) {
        throw new Overrun(null);
      }
      rows *= Math.max(2, MARGIN * nanos / took);
    }
  }

  private boolean ends(Runner runner, OwnText text, Dialect dialect) throws SQLException {
    try (OwnText.Sender sender = text.streamingSender(runner)) {
      sender.limitRows(text.query().maxRows());
      runner.limiter().run(Outline.text(text.sql(), dialect, 0), 0, sender, this);
      runner.limiter().finish();
      return !stopped;
    } catch (Overrun stoppedInASort) {
      return false;
    }
  }

  @Override
  public void read(ResultSet rows) throws SQLException {
    // Connector/J loses the warnings when it closes a stream.
    boolean more = true;
    while (more) {
      more = rows.next();
    }
    Statement statement = rows.getStatement();
    for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
      stopped |= next.getErrorCode() == STOPPED;
    }
  }
}

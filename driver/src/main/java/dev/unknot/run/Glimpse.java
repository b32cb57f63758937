package dev.unknot.run;

import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.run.describe.Signature;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds the types that the original's result really has, where the database's plan decides them.
 * They are sent before the first row is worked on, so the original need only start.
 */
final class Glimpse implements TimeLimiter.Reader {
  private static final int LONGEST_MILLIS = 320;

  /** A busy server may need more than the first to plan the original. */
  private static final List<Integer> BUDGET_MILLIS = List.of(5, 40, LONGEST_MILLIS);

  private static final int ROWS_IN_FIRST_BUDGET = 10_000;

  private @Nullable Signature types;

  private Glimpse() {}

  /** Null if the original did not get that far. */
  static @Nullable Signature ofOriginal(
      Runner runner, Query query, Rewrite rewrite, Dialect dialect) throws SQLException {
    OwnText text = OwnText.original(query, rewrite);
    boolean timed = !rewrite.forbidsTimer();
    Glimpse glimpse = new Glimpse();
    if (timed) {
      // MariaDB's driver waits for the first row, so more time would seldom help.
      boolean waitsForRow = runner.engine.blocksConnection(1);
      for (int millis : waitsForRow ? BUDGET_MILLIS.subList(0, 1) : BUDGET_MILLIS) {
        glimpse.start(runner, text, dialect, millis);
      }
    } else {
      glimpse.start(runner, text.readingAtMost(ROWS_IN_FIRST_BUDGET, dialect), dialect, 0);
    }
    if (glimpse.types == null && dialect.has(Feature.LIMITS_ROWS_EXAMINED)) {
      glimpse.start(runner, text.readingAtMost(0, dialect), dialect, timed ? LONGEST_MILLIS : 0);
    }
    return glimpse.types;
  }

  private void start(Runner runner, OwnText text, Dialect dialect, int millis) throws SQLException {
    if (types != null) {
      return;
    }
    long budget = TimeUnit.MILLISECONDS.toNanos(millis);
    try (OwnText.Sender sender = text.streamingSender(runner)) {
      runner.limiter().run(Outline.text(text.sql(), dialect, 0), budget, sender, this);
      runner.limiter().finish();
    } catch (SQLException e) {
      if (!(e instanceof TimeLimiter.Overrun) && !runner.engine.allowsFallback(e)) {
        throw e;
      }
    }
  }

  @Override
  public void read(ResultSet rows) throws SQLException {
    types = Signature.of(rows.getMetaData());
    boolean more = true;
    while (more) {
      more = rows.next();
    }
  }
}

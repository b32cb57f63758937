package dev.unknot.check.shadow;

import dev.unknot.check.answer.Answer;
import dev.unknot.check.answer.AnswerCheck;
import dev.unknot.check.answer.Finding;
import dev.unknot.check.answer.ReadSession;
import dev.unknot.check.answer.Side;
import dev.unknot.check.answer.Tolerance;
import dev.unknot.check.answer.Verdict;
import dev.unknot.run.Explanation;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The shadow thread's own connection, on which it runs both forms of a sample. */
final class SideConnection implements AutoCloseable {
  private final Shadow shadow;
  private @Nullable ReadSession session;
  private Sample.@Nullable Place place;
  private volatile long deadline;

  SideConnection(Shadow shadow) {
    this.shadow = shadow;
  }

  void compare(Sample sample) throws SQLException {
    Duration timeout = sample.settings().shadowTimeout();
    deadline = System.nanoTime() + timeout.toNanos();
    ReadSession open = sessionFor(sample, timeout);
    Execution execution = sample.execution();
    Side original = new Side(open, false, execution.text().sql(), execution.values());
    Side rewritten = new Side(open, true, original.sql(), original.values());
    try {
      String refusal = AnswerCheck.refusal(original);
      Explanation rewrite =
          refusal == null
              ? rewritten.explain()
              : Explanation.unchanged(original.sql(), refusal, "");
      if (!rewrite.rewritten()) {
        // The reason may quote the statement or a message of the database.
        ShadowLog.outcome(sample, refusal == null ? "not rewritten" : "skipped", false);
      } else {
        AnswerCheck check = new AnswerCheck(original, rewritten, Tolerance.USUAL, false);
        report(sample, rewrite, check.run(), open);
      }
    } catch (SQLTimeoutException cutOff) {
      ShadowLog.outcome(sample, "cut off", false);
    } finally {
      if (shadow.mustStop()) {
        shadow.forget(sample);
      }
      open.endSnapshot();
    }
  }

  private void report(
      Sample sample, Explanation rewrite, AnswerCheck.Outcome outcome, ReadSession open)
      throws SQLException {
    Finding finding = outcome.finding();
    boolean news = shadow.isNews(sample, finding.verdict());
    Answer a = outcome.a();
    Answer b = outcome.b();
    if (finding.verdict() == Verdict.DIFFERENT && news) {
      Capture capture = sample.capture();
      if (capture != null) {
        capture.add(
            sample.execution(), "mismatch", sample.millis(), sample.settings().captureValues());
      }
      DatabaseMetaData about = open.raw().getMetaData();
      String database = about.getDatabaseProductName() + " " + about.getDatabaseProductVersion();
      ShadowLog.mismatch(sample, rewrite, finding, database);
    } else if (finding.verdict() == Verdict.SAME && a != null && b != null) {
      String times =
          String.format(
              Locale.ROOT,
              "same answer, %.1f ms as written, %.1f ms rewritten",
              a.millis(),
              b.millis());
      ShadowLog.outcome(sample, times, news);
    } else {
      ShadowLog.outcome(sample, finding.verdict().words() + " (" + finding.reason() + ")", false);
    }
  }

  private ReadSession sessionFor(Sample sample, Duration timeout) throws SQLException {
    ReadSession open = session;
    if (open != null && sample.place().equals(place) && timeout.equals(open.timeout())) {
      return open;
    }
    close();
    Connection connection = sample.door().open();
    try {
      if (sample.place().catalog() != null) {
        connection.setCatalog(sample.place().catalog());
      }
      if (sample.place().schema() != null) {
        connection.setSchema(sample.place().schema());
      }
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    open =
        new ReadSession(
            connection,
            sample.door().behind(connection),
            timeout,
            () -> shadow.mustStop() || System.nanoTime() - deadline > 0);
    session = open;
    place = sample.place();
    shadow.learn(open.reading().readersBlockWriters(open.raw()));
    return open;
  }

  @Override
  public void close() {
    try {
      if (session != null) {
        session.close();
      }
    } catch (SQLException ignored) {
      // The connection is lost already, and it had nothing to keep.
    }
    session = null;
  }
}

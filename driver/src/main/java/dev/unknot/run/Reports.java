package dev.unknot.run;

import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Failures;
import dev.unknot.ledger.Decline;
import dev.unknot.ledger.Tally;
import dev.unknot.rule.custom.RuleFailure;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Redaction;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells the monitor and the log of executions, with the values taken out of their texts. */
final class Reports {
  /** Where nothing is measured, a text is left alone for long: each try would cost a failed run. */
  static final long LIFE_OF_FAILED_RUN = TimeUnit.MINUTES.toNanos(10);

  private static final long LIFE_OF_FAILED_PLAN = TimeUnit.SECONDS.toNanos(5);
  private static final int LONGEST_TEXT = 4000;

  private final Runner runner;
  private final boolean monitored;

  Reports(Runner runner) {
    this.runner = runner;
    this.monitored = runner.settings.isMonitored();
  }

  void seen() {
    if (monitored) {
      Monitor.seen();
    }
  }

  void declined(Decline why) {
    if (monitored) {
      Monitor.declined(why);
    }
  }

  void leftAlone(Decline why) {
    seen();
    declined(why);
  }

  void rewrote(
      Query query, Shape shape, Rewrite rewrite, Dialect dialect, long nanos, long wasted) {
    shape.sent = new Shape.Sent(rewrite.recipe(), rewrite.assumptions());
    if (!monitored) {
      return;
    }
    Tally tally = Monitor.tally(shape.template);
    if (tally == null) {
      tally =
          Monitor.startTally(
              shape.template, Orders.idOf(query, dialect), redact(query.sql(), query, dialect));
    }
    long original = shape.verdict.originalNanos();
    Monitor.rewrote(
        tally,
        new Tally.Run(
            rewrite.redacted(), rewrite.rules(), nanos, wasted, Math.abs(original), original > 0));
  }

  void demoted(Query query, Shape shape, Dialect dialect) {
    if (monitored) {
      Monitor.demoted(redact(query.sql(), query, dialect), shape.verdict.standing().evidence());
    }
  }

  /** Throws unless the caller is to be spared this failure, and returns it as a reason if so. */
  String planningFailed(Query query, Throwable failure) throws SQLException {
    // A time limit of the session can stop our own statements too.
    if (failure instanceof SQLException e
        && (!runner.settings.fallback()
            || !(runner.engine.allowsFallback(e) || Failures.isTimeLimit(e)))) {
      throw e;
    } else if (!runner.settings.fallback()) {
      throw new SQLException("Unknot failed to plan the statement: " + failure, "HY000", failure);
    } else if (blamesTransaction(failure)) {
      return reason("planning failed", failure);
    }
    String reason = fellBack(query, "planning failed", failure);
    rememberFailure(query, reason, LIFE_OF_FAILED_PLAN);
    return reason;
  }

  /** A transaction that had failed already says nothing about this statement. */
  static boolean blamesTransaction(Throwable failure) {
    return failure instanceof SQLException e && Failures.hasState(e, "25P02");
  }

  /** Counts a failure that the caller is spared, logs it once for each shape, and words it. */
  String fellBack(Query query, String what, Throwable failure) {
    String reason = reason(what, failure);
    long key =
        (StatementText.template(query.sql()) * 31 + runner.owner.hashCode()) * 31
            + reason.hashCode();
    if (runner.memory.logged.get(key) == null) {
      runner.memory.logged.put(key, true);
      Shape shape = runner.lastRunOf(StatementText.template(query.sql()));
      Log.fellBack(query.sql(), shape == null ? null : shape.id, reason);
    }
    if (monitored) {
      Monitor.fellBack(StatementText.start(query.sql()), reason);
    }
    return reason;
  }

  void rememberFailure(Query query, String reason, long life) {
    runner.memory.failures.put(
        runner.owner + query.sql(), new Memory.Failure(reason, System.nanoTime() + life));
  }

  /** What went wrong with this text lately; null if nothing did. */
  @Nullable String recentFailure(Query query) {
    Memory.Failure failure = runner.memory.failures.get(runner.owner + query.sql());
    return failure != null && System.nanoTime() - failure.expires() < 0 ? failure.reason() : null;
  }

  /** It names the custom rules for a failure that any of them may have caused. */
  private String reason(String what, Throwable failure) {
    List<String> names = runner.settings.customRules().names();
    String suspects =
        names.isEmpty() || failure instanceof RuleFailure
            ? ""
            : "; custom rules in use: " + String.join(", ", names);
    return what + " (" + Log.codes(failure) + suspects + ")";
  }

  /** The query's text or a form of it, without literals and of a bounded length. */
  static String redact(String sql, Query query, Dialect dialect) {
    try {
      String text = Redaction.of(sql, dialect, query.isPrepared());
      return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    } catch (Declined e) {
      return StatementText.start(sql);
    }
  }
}

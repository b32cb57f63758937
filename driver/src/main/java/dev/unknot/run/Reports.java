package dev.unknot.run;

import dev.unknot.dialect.Engine;
import dev.unknot.ledger.Tally;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.run.verdict.Judge;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Redaction;

/** Tells the monitor of executions, with the values taken out of their texts. */
final class Reports {
  private static final int LONGEST_TEXT = 4000;

  private Reports() {}

  static void rewrote(
      Query query,
      Routing.Shape shape,
      Rewrite rewrite,
      Judge.Standing standing,
      long nanos,
      long wastedNanos) {
    Tally tally = Monitor.tally(shape.fingerprint());
    if (tally == null) {
      tally = Monitor.startTally(shape.fingerprint(), redact(query.sql(), query, shape.session()));
    }
    long original = Math.max(0, standing.originalNanos());
    Monitor.rewrote(
        tally,
        new Tally.Run(
            rewrite.redacted(), rewrite.rules(), nanos, wastedNanos, original, original > 0));
  }

  static void demoted(Query query, Routing.Shape shape, Judge.Standing standing) {
    Monitor.demoted(redact(query.sql(), query, shape.session()), standing.evidence());
  }

  /** The query's text or a form of it, without literals and of a bounded length. */
  static String redact(String sql, Query query, Engine.Session session) {
    try {
      String text = Redaction.of(sql, session.dialect(), query.values() != null);
      return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    } catch (Declined e) {
      return StatementText.start(sql);
    }
  }
}

package dev.unknot.check.shadow;

import dev.unknot.check.answer.Finding;
import dev.unknot.run.Explanation;
import dev.unknot.run.monitor.Monitor;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What shadow mode reports. It logs no row, no bound value and no message of the database. */
final class ShadowLog {
  private static final Logger LOGGER = System.getLogger("dev.unknot.shadow");
  private static final int LONGEST_SHAPE = 200;
  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

  private ShadowLog() {}

  /** A warning from a small set of texts. */
  static void once(String message) {
    if (SAID.add(message)) {
      LOGGER.log(Level.WARNING, message);
    }
  }

  static void mismatch(Sample sample, Explanation rewrite, Finding finding, String database) {
    Execution execution = sample.execution();
    List<SetterCall> values = execution.values();
    String setters =
        values == null || values.isEmpty()
            ? ""
            : " Bound by "
                + values.stream().map(SetterCall::setterName).toList()
                + "; unknot.capture with unknot.capture.values=true records the values.";
    Monitor.mismatched(execution.text().shape(), finding.reason());
    LOGGER.log(
        Level.WARNING,
        "Shadow mismatch on %s: %s (A is the original, B the rewrite). Rules: %s. Rewrite: %s.%s To reproduce it, give unknot compare a file with this line: %s"
            .formatted(
                database,
                finding.reason(),
                rewrite.rules(),
                Execution.quoted(rewrite.sql()),
                setters,
                execution.record("mismatch", sample.millis(), false)));
  }

  /** Any other outcome; a match at INFO the first time for its shape. */
  static void outcome(Sample sample, String outcome, boolean notable) {
    String shape = sample.execution().text().shape();
    String start =
        shape.length() > LONGEST_SHAPE ? shape.substring(0, LONGEST_SHAPE) + "..." : shape;
    LOGGER.log(
        notable ? Level.INFO : Level.DEBUG,
        () -> "Shadow: " + outcome + ": " + Execution.quoted(start));
  }

  static void failed(Throwable failure) {
    once(
        "A shadow comparison could not be made: "
            + (failure instanceof SQLException sql
                ? "SQLState " + sql.getSQLState() + ", code " + sql.getErrorCode()
                : failure.getClass().getName()));
  }
}

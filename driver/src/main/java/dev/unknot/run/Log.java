package dev.unknot.run;

import dev.unknot.rule.custom.RuleFailure;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The driver's log. A database's message can quote bound values, so only its codes are logged. */
final class Log {
  private static final Logger LOGGER = System.getLogger("dev.unknot");

  private Log() {}

  static void unrecognised(SQLException failure) {
    LOGGER.log(
        Level.WARNING,
        "Statements pass unchanged, as the database could not be recognised: " + codes(failure));
  }

  static void unusableRule(String problem) {
    LOGGER.log(Level.WARNING, "A custom rule is left out: " + problem);
  }

  static void fellBack(String sql, @Nullable String id, String reason) {
    String named = id == null ? "" : " (id " + id + ")";
    LOGGER.log(
        Level.WARNING, "Fell back, because " + reason + ": " + StatementText.start(sql) + named);
  }

  static String codes(Throwable failure) {
    if (failure instanceof RuleFailure) {
      return String.valueOf(failure.getMessage());
    }
    return failure instanceof SQLException sql
        ? "SQLState " + sql.getSQLState() + ", code " + sql.getErrorCode()
        : failure.getClass().getName();
  }
}

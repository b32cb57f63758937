package dev.unknot.run;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.rule.custom.RuleFailure;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;

/** The driver's log. A database's message can quote bound values, so only its codes are logged. */
final class Log {
  private static final Logger LOGGER = System.getLogger("dev.unknot");
  private static final BoundedCache<Long, Boolean> LOGGED =
      new BoundedCache<>(10_000, (key, logged) -> 1);

  private Log() {}

  static void unrecognised(SQLException failure) {
    LOGGER.log(
        Level.WARNING,
        "Statements pass unchanged, as the database could not be recognised: " + codes(failure));
  }

  static void unusableRule(String problem) {
    LOGGER.log(Level.WARNING, "A custom rule is left out: " + problem);
  }

  /** Logs once for each shape and reason. */
  static void fellBack(String owner, String sql, String reason) {
    long key = (StatementText.fingerprint(sql) * 31 + owner.hashCode()) * 31 + reason.hashCode();
    if (LOGGED.get(key) == null) {
      LOGGED.put(key, true);
      LOGGER.log(Level.WARNING, "Fell back, because " + reason + ": " + StatementText.start(sql));
    }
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

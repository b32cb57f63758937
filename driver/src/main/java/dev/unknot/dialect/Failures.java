package dev.unknot.dialect;

import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;

/** What JDBC and the SQL standard say about a failure, on any database. */
public final class Failures {
  private Failures() {}

  /** Whether it is a cancel, a timeout, a lost connection or a rollback by the database. */
  public static boolean isInterruption(SQLException failure) {
    return failure instanceof SQLTransientException
        || failure instanceof SQLRecoverableException
        || failure instanceof SQLNonTransientConnectionException
        || hasState(failure, "08", "40", "57", "HY008", "HYT", "70100");
  }

  /** Whether it may be a time limit of the session that stopped a statement. */
  public static boolean isTimeLimit(SQLException failure) {
    return hasState(failure, "57014")
        || failure.getErrorCode() == 1969
        || failure.getErrorCode() == 3024;
  }

  /** Whether its SQLState starts with one of these. */
  public static boolean hasState(SQLException failure, String... prefixes) {
    String state = Objects.requireNonNullElse(failure.getSQLState(), "");
    for (String prefix : prefixes) {
      if (state.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}

package dev.unknot.run;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The statement that the application holds, as an execution needs it. */
public interface Caller {
  /** The driver's statement that has the caller's options. */
  Statement original();

  /**
   * A second statement of the driver with the same options, for a text of ours. It is prepared if
   * the original is, and replaces the one before.
   *
   * @param meaning equal as long as a text that was prepared earlier means the same
   */
  Statement twin(String sql, Object meaning) throws SQLException;

  /** Closes the twin. SQLite's driver cannot run one again that has failed. */
  void dropTwin() throws SQLException;

  /** Puts a statement of ours under the timeout and the cancel of this one. */
  void watch(Statement ours) throws SQLException;

  /** The timeout in seconds, or 0. */
  int timeout() throws SQLException;

  void setQueryTimeout(int seconds) throws SQLException;

  boolean isCancelled();

  /** Whether it has asked for generated keys, for which a driver may add RETURNING * to a write. */
  default boolean asksForKeys() {
    return false;
  }

  /** Whether no other result is open on the connection. */
  boolean isAlone();

  /** Which of its options rules out any rewrite of this text just now; null if none does. */
  @Nullable String obstacle(String sql) throws SQLException;
}

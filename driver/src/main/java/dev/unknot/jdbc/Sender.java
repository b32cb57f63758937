package dev.unknot.jdbc;

import dev.unknot.run.Rewrite;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** How one call of the application sends a text: a rewrite or, given null, the original. */
interface Sender<T> {
  /** The driver's statement for that text, with the caller's options and values. */
  Statement ready(@Nullable Rewrite rewrite) throws SQLException;

  /** Like {@link #ready}, but not a statement of the caller's that being stopped could damage. */
  default Statement readyToProbe(@Nullable Rewrite rewrite) throws SQLException {
    return ready(rewrite);
  }

  /** Drops a statement of ours that was stopped, which SQLite's driver cannot run again. */
  default void stopped() throws SQLException {}

  /** Runs the text on that statement, or on the one that it wraps. */
  T run(Statement statement, @Nullable Rewrite rewrite) throws SQLException;
}

package dev.unknot.serve.session;

import dev.unknot.serve.wire.Parameters;
import org.jspecify.annotations.Nullable;

/** A client's statement. It has no counterpart in the database between executions. */
final class ClientStatement {
  /** The text of a prepared statement, with its markers and its limit on rows. */
  record Prepared(String sql, Parameters parameters, long maxRows) {}

  final int id;
  final @Nullable Prepared prepared;
  @Nullable Cursor cursor;

  /** Set without the session's lock, so that a close can stop an execution. */
  volatile boolean closing;

  ClientStatement(int id, @Nullable Prepared prepared) {
    this.id = id;
    this.prepared = prepared;
  }

  void closeResult(String reason) {
    if (cursor != null) {
      cursor.close(reason);
    }
  }

  boolean hasUnreadRows() {
    return cursor != null && cursor.hasUnreadRows();
  }
}

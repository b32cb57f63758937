package dev.unknot.run;

import dev.unknot.dialect.Engine;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What the application has done on one connection, as far as that bears on rewriting. */
public final class Activity {
  private static final long NOT_BEGUN = Long.MAX_VALUE;

  private final Memory memory;

  /** Held while the connection is under a budget or a savepoint of ours. */
  final ReentrantLock exclusive = new ReentrantLock();

  /** Whether the session may differ from when it was last read. */
  boolean sessionChanged;

  /** Whether it may differ from that of other connections. */
  boolean sessionEverChanged;

  /** Runs the caller's last statement again, if one of ours has followed it. */
  Engine.@Nullable Work<?> again;

  private boolean wrote;

  /** The {@linkplain Memory#moment moment} by which the transaction may have taken a snapshot. */
  private long began = NOT_BEGUN;

  public Activity(Memory memory) {
    this.memory = memory;
  }

  /**
   * Called before each statement that is not run as a query.
   *
   * @param sql null if it is not known
   */
  public void starts(@Nullable String sql) throws SQLException {
    startsQuery(sql);
    StatementText.Effect effect = StatementText.effect(sql);
    wrote |= effect.writes;
    if (effect.changesSession) {
      changedSession();
    }
    ranQuery();
  }

  void startsQuery(@Nullable String sql) throws SQLException {
    if (exclusive.isLocked()) {
      // Another thread shares this connection.
      exclusive.lock();
      exclusive.unlock();
    }
    Engine.Work<?> last = again;
    if (last != null) {
      again = null;
      if (sql != null && StatementText.asksAboutLast(sql)) {
        last.run();
      }
    }
  }

  void ranQuery() {
    if (began == NOT_BEGUN) {
      began = memory.moment();
    }
  }

  /** Called when the schema, the catalogue or the isolation level is set. */
  public void changedSession() {
    sessionChanged = true;
    sessionEverChanged = true;
  }

  /** Called after a commit or a rollback. */
  public void endedTransaction() {
    wrote = false;
    began = NOT_BEGUN;
  }

  /**
   * Whether a transaction that keeps its snapshot sees only rows that obey keys which have held
   * since a moment. An earlier snapshot can have duplicates that were removed for the key's sake.
   * So can one with a row of its own beside an equal one that someone else has deleted.
   */
  boolean seesKeysKnownSince(long moment) {
    return !wrote && moment <= began;
  }
}

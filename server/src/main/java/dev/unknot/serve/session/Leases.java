package dev.unknot.serve.session;

import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.pool.Lease;
import dev.unknot.serve.pool.Options;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pooled connections of one client. A reader borrows one for each open result. A writer, and a
 * reader whose transaction needs a snapshot, holds one and does everything on it.
 */
final class Leases {
  /** Something to do on a connection that nothing else is open on. */
  @FunctionalInterface
  interface Use<T> {
    T on(Lease lease) throws SQLException;
  }

  private final DatabasePool pool;
  private final BooleanSupplier givenUp;

  /** The results that occupy a connection, oldest first. */
  private final List<Cursor> open = new CopyOnWriteArrayList<>();

  private volatile @Nullable Lease held;

  Leases(DatabasePool pool, BooleanSupplier givenUp) {
    this.pool = pool;
    this.givenUp = givenUp;
  }

  @Nullable Lease held() {
    return held;
  }

  boolean isEmpty() {
    return held == null && open.isEmpty();
  }

  <T> T use(Options options, Use<T> use) throws SQLException {
    for (boolean first = true; ; first = false) {
      Lease lease = acquire(options);
      boolean borrowed = lease != held;
      try {
        return use.on(lease);
      } catch (SQLException failure) {
        // The pool may not have noticed a restart yet. Nothing was written or sent, so try again.
        if (!first || !borrowed || !lease.isLost()) {
          throw failure;
        }
      } finally {
        if (open.stream().noneMatch(cursor -> cursor.lease == lease)) {
          done(lease);
        }
      }
    }
  }

  /** Keeps the cursor's connection for it until {@link #tidy} finds that it has ended. */
  void occupy(Cursor cursor) {
    open.add(cursor);
  }

  /** Frees the connections of the results that have ended. */
  void tidy() throws SQLException {
    for (Cursor cursor : open) {
      if (!cursor.needsConnection()) {
        open.remove(cursor);
        if (cursor.wasAbandoned() && cursor.lease != held) {
          cursor.lease.abandon();
        }
        done(cursor.lease);
      }
    }
  }

  /** Clears the held connection for another command. Its result stays readable. */
  void spoolHeld() throws SQLException {
    open.stream()
        .filter(cursor -> cursor.lease == held && cursor.needsConnection())
        .forEach(Cursor::spool);
    tidy();
  }

  /** Whether results occupy connections that are not held. Any thread may ask. */
  boolean occupiesBorrowed() {
    return held == null && !open.isEmpty();
  }

  /**
   * Moves unread rows to files for as long as their connections are wanted.
   *
   * @param expired tells when to close a result that still needs its connection
   * @return whether one was closed
   */
  boolean yieldBorrowed(BooleanSupplier wanted, BooleanSupplier expired) {
    boolean lost = false;
    for (Cursor cursor : open) {
      while (cursor.needsConnection() && wanted.getAsBoolean() && !expired.getAsBoolean()) {
        if (!cursor.spoolFrame()) {
          // The file is full. Only the client can go on from here.
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
      }
      if ((cursor.needsConnection() || cursor.wasAbandoned()) && expired.getAsBoolean()) {
        cursor.close(
            "The result was left unread while others waited for its connection, and was closed.");
        lost = true;
      }
      if (!cursor.needsConnection()) {
        open.remove(cursor);
        free(cursor);
      }
    }
    return lost;
  }

  /** Rolls the held connection back and gives it up. */
  void releaseHeld() {
    if (held != null) {
      held.release();
      held = null;
    }
  }

  /** Gives up everything. The results must have been closed. */
  void releaseAll() {
    for (Cursor cursor : open) {
      free(cursor);
    }
    open.clear();
    releaseHeld();
  }

  private void free(Cursor cursor) {
    if (cursor.wasAbandoned()) {
      cursor.lease.abandon();
    }
    if (cursor.lease != held) {
      cursor.lease.release();
    }
  }

  private Lease acquire(Options options) throws SQLException {
    tidy();
    spoolHeld();
    if (held != null) {
      return held;
    }
    // One client that leaves its results open must not take the whole pool.
    if (open.size() >= Math.max(1, pool.config().poolSize() / 2)) {
      open.get(0).spool();
      tidy();
    }
    Lease lease = pool.borrow(options, givenUp);
    if (!options.readOnly() || options.needsSnapshot()) {
      held = lease;
    }
    return lease;
  }

  private void done(Lease lease) throws SQLException {
    if (lease == held) {
      lease.finish();
    } else {
      lease.release();
    }
  }
}

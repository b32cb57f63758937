package dev.unknot.serve.session;

import dev.unknot.guard.SessionSetting;
import dev.unknot.serve.config.Limits;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.pool.Lease;
import dev.unknot.serve.pool.Options;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.apache.calcite.avatica.Meta.ConnectionProperties;
import org.jspecify.annotations.Nullable;

/** A client's connection: its options, its statements and its lifetime. Requests take turns. */
final class Session {
  /** One request. */
  @FunctionalInterface
  interface Request<T> {
    T serve(Session session) throws SQLException;
  }

  final String id;
  final Owner owner;
  final DatabasePool pool;
  final Limits limits;
  final Leases leases;

  private final boolean mustOnlyRead;
  private final Map<Integer, ClientStatement> statements = new ConcurrentHashMap<>();
  private final ReentrantLock turn = new ReentrantLock(true);
  private final Replays replays = new Replays();
  private Options options;
  private int lastStatementId;
  private boolean inTransaction;
  private boolean committedUnasked;
  private volatile long lastUsed = System.nanoTime();
  private volatile @Nullable ClientStatement active;

  private volatile BooleanSupplier connected = () -> true;
  private volatile BooleanSupplier yieldExpired = () -> false;

  /** Why it is closed; null while it is open. */
  private volatile @Nullable String end;

  Session(String id, Owner owner, DatabasePool pool, Limits limits) {
    this.id = id;
    this.owner = owner;
    this.pool = pool;
    this.limits = limits;
    mustOnlyRead = pool.config().readOnly() || (owner.user() != null && owner.user().readOnly());
    Options defaults = pool.defaults();
    options =
        new Options(
            true,
            mustOnlyRead,
            defaults.isolation(),
            defaults.catalog(),
            defaults.schema(),
            List.of());
    leases = new Leases(pool, this::isGivenUp);
  }

  <T> T serve(Request<T> request) throws SQLException {
    turn.lock();
    try {
      if (end != null) {
        throw new SQLException(end, Sessions.NO_CONNECTION);
      }
      try {
        return request.serve(this);
      } finally {
        active = null;
        tidy();
      }
    } finally {
      lastUsed = System.nanoTime();
      turn.unlock();
    }
  }

  /** Does work that may write, or gives its outcome again if the request is a resend. */
  <T> T once(String slot, Caller caller, Class<T> type, Replays.Work<T> work) throws SQLException {
    // A read may run again, and thousands of readers must not each keep a frame.
    boolean onlyReads = mustOnlyRead || (options.readOnly() && leases.held() == null);
    return onlyReads ? work.run() : replays.once(slot, caller.receipts(), type, work);
  }

  void heardFrom(Caller caller) {
    connected = caller.connected();
  }

  /**
   * Takes a reader's SET or USE, which then follows it from one pooled connection to the next.
   *
   * @return false if the text is something else
   */
  boolean set(String sql) throws SQLException {
    SessionSetting setting = options.readOnly() ? pool.readersSetting(sql).orElse(null) : null;
    if (setting == null) {
      return false;
    }
    // Now, so that a bad value fails and is not kept.
    use(lease -> lease.run(connection -> lease.set(setting)));
    options = options.with(setting);
    return true;
  }

  /** Runs something on a connection of the database. */
  <T> T use(Leases.Use<T> use) throws SQLException {
    return leases.use(
        options,
        lease -> {
          inTransaction = leases.held() != null && !options.autoCommit();
          return use.on(lease);
        });
  }

  ClientStatement addStatement(ClientStatement.@Nullable Prepared prepared) throws SQLException {
    if (statements.size() >= limits.statements()) {
      throw new SQLException(
          "This connection has "
              + statements.size()
              + " statements open, the server's limit.statements. Close some.",
          "54000");
    }
    ClientStatement statement = new ClientStatement(++lastStatementId, prepared);
    statements.put(statement.id, statement);
    committedUnasked = false;
    return statement;
  }

  /** The statement that the present request is about. */
  ClientStatement statement(int statementId) throws SQLException {
    ClientStatement statement = statements.get(statementId);
    if (statement == null || statement.closing) {
      throw new SQLException("This connection has no open statement " + statementId + ".", "26000");
    }
    active = statement;
    return statement;
  }

  void forget(ClientStatement statement) {
    statements.remove(statement.id);
    statement.closeResult("The statement was closed.");
  }

  /** May be called while the statement runs, and stops it. */
  void closeStatement(int statementId) throws SQLException {
    ClientStatement statement = statements.get(statementId);
    if (statement != null) {
      statement.closing = true;
      turn.lock();
      try {
        forget(statement);
        tidy();
      } finally {
        lastUsed = System.nanoTime();
        turn.unlock();
      }
    }
  }

  /** The stock client runs a prepared statement without first sending a changed autocommit. */
  void notePreparedWrite() {
    committedUnasked = options.autoCommit();
  }

  Options change(ConnectionProperties asked) throws SQLException {
    Options changed =
        new Options(
                Objects.requireNonNullElse(asked.isAutoCommit(), options.autoCommit()),
                mustOnlyRead || Objects.requireNonNullElse(asked.isReadOnly(), options.readOnly()),
                Objects.requireNonNullElse(asked.getTransactionIsolation(), options.isolation()),
                asked.getCatalog() == null ? options.catalog() : asked.getCatalog(),
                asked.getSchema() == null ? options.schema() : asked.getSchema(),
                options.settings())
            .after(options);
    if (changed.equals(options)) {
      return options;
    }
    leases.spoolHeld();
    Lease held = leases.held();
    if (held != null && !held.isReader()) {
      held.change(changed);
    } else {
      // A reader's transaction ends here, as it does when most drivers change these options.
      leases.releaseHeld();
      if (!changed.hasScopeOf(options)) {
        // So that a bad name fails now, and is not kept.
        leases.use(
            new Options(
                true, true, changed.isolation(), changed.catalog(), changed.schema(), List.of()),
            lease -> true);
      }
    }
    inTransaction &= leases.held() != null && !changed.autoCommit();
    options = changed;
    return options;
  }

  void endTransaction(boolean commit) throws SQLException {
    boolean tooLate = committedUnasked && options.autoCommit() && !commit;
    committedUnasked = false;
    if (tooLate) {
      throw new SQLException(
          "Nothing was rolled back: autocommit was on when the statement ran. Turn it off before"
              + " preparing a statement.",
          "25000");
    }
    Lease held = leases.held();
    if (held == null || options.autoCommit()) {
      return;
    }
    if (!commit) {
      statements.values().stream()
          .filter(
              statement ->
                  statement.cursor != null
                      && statement.cursor.lease == held
                      && statement.cursor.needsConnection())
          .forEach(statement -> statement.closeResult("The result was closed by a rollback."));
    }
    leases.spoolHeld();
    inTransaction = false;
    if (held.isReader()) {
      leases.releaseHeld();
      return;
    }
    held.run(
        connection -> {
          if (commit) {
            connection.commit();
          } else {
            connection.rollback();
          }
          return true;
        });
  }

  boolean isInTransaction() {
    return inTransaction;
  }

  /** Whether stopping now would cut off a request, a result or a transaction. */
  boolean isBusy() {
    if (!turn.tryLock()) {
      return true;
    }
    try {
      return inTransaction || statements.values().stream().anyMatch(ClientStatement::hasUnreadRows);
    } finally {
      turn.unlock();
    }
  }

  Duration idleTime() {
    return turn.isLocked() ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - lastUsed);
  }

  /**
   * Takes back what a client holds that has been silent for too long.
   *
   * @return whether it held anything
   */
  boolean sweep() {
    if (idleTime().compareTo(limits.idleHold()) < 0 || !turn.tryLock()) {
      return false;
    }
    try {
      if (turn.hasQueuedThreads() || System.nanoTime() - lastUsed < limits.idleHold().toNanos()) {
        return false;
      }
      if (leases.held() != null) {
        close(
            "The connection was idle past the server's limit.idle-hold. It was rolled back and"
                + " closed.");
        return true;
      }
      boolean unread = statements.values().stream().anyMatch(ClientStatement::hasUnreadRows);
      dropResults("The result was left unread past the server's limit.idle-hold, and was closed.");
      return unread;
    } finally {
      turn.unlock();
    }
  }

  /** Whether it holds a connection that {@link #yieldConnections} could free. */
  boolean canYield() {
    return leases.occupiesBorrowed() || (leases.held() != null && seemsDead());
  }

  /**
   * Frees its connections for others, unless the client speaks meanwhile. Unread rows move to a
   * file, and are given up only if that would keep the others waiting for too long.
   *
   * @return whether a result or a transaction was lost
   */
  boolean yieldConnections() {
    boolean dead = seemsDead();
    if (!turn.tryLock()) {
      return false;
    }
    try {
      if (leases.held() != null) {
        if (dead) {
          close(
              "The client was silent and disconnected while others waited for its connection. It was rolled back and closed.");
        }
        return dead;
      }
      long start = System.nanoTime();
      BooleanSupplier wanted = () -> end == null && !turn.hasQueuedThreads() && pool.shortage() > 0;
      yieldExpired =
          () -> System.nanoTime() - start > patience().toNanos() && wanted.getAsBoolean();
      return leases.yieldBorrowed(wanted, yieldExpired);
    } finally {
      yieldExpired = () -> false;
      turn.unlock();
    }
  }

  /** A killed client's sockets close. So do those of some proxies, hence the wait. */
  private boolean seemsDead() {
    return !connected.getAsBoolean() && idleTime().compareTo(limits.poolWait().dividedBy(2)) > 0;
  }

  private Duration patience() {
    return limits.poolWait().dividedBy(connected.getAsBoolean() ? 2 : 8);
  }

  /** Stops what is running, rolls back, and frees everything. */
  void close(String reason) {
    giveUp(reason);
    turn.lock();
    try {
      dropResults(reason);
      statements.clear();
      replays.clear();
      inTransaction = false;
    } finally {
      turn.unlock();
    }
  }

  /** The first half of {@link #close}, which does not wait. */
  void giveUp(String reason) {
    if (end == null) {
      end = reason;
    }
  }

  private void dropResults(String reason) {
    statements.values().forEach(statement -> statement.closeResult(reason));
    leases.releaseAll();
  }

  private void tidy() throws SQLException {
    try {
      leases.tidy();
    } finally {
      Lease held = leases.held();
      if (held != null && !held.isUsable()) {
        // Going on with another connection could commit half of a transaction.
        close("The connection to the database was lost, and with it any uncommitted work.");
      }
    }
  }

  private boolean isGivenUp() {
    ClientStatement running = active;
    return end != null || (running != null && running.closing) || yieldExpired.getAsBoolean();
  }
}

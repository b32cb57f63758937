package dev.unknot.dialect;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.QualifiedName;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The database-specific side of one connection: all that Unknot asks the database on its own
 * account. Nothing here leaves a trace that the caller's next statement could see.
 */
public interface Engine {
  /** The session's present state, in at most one round trip. */
  Session session() throws SQLException;

  CachedCatalog<?> catalog();

  /** A view of the catalogue for planning one statement in that state. */
  default Lookup lookup(Session session) {
    return catalog().lookup(session);
  }

  /** Whether every fact is still true, whatever any connection has done since. */
  default boolean stillHold(Facts facts) throws SQLException {
    return catalog().stillHold(facts);
  }

  /** The same facts, made ready for {@link #check}. That may take a few round trips, once. */
  default Facts seal(Facts facts) throws SQLException {
    return facts;
  }

  /** The session's present state if the facts still hold, in one round trip; else null. */
  default @Nullable Session check(Facts facts) throws SQLException {
    return stillHold(facts) ? session() : null;
  }

  /** Whether what a check finds just now stays true until the next statement has run. */
  default boolean checkHoldsOffDdl() throws SQLException {
    return false;
  }

  /** Whether SQL can ask about the statement before it, so that ours must not seem to be that. */
  default boolean recallsLastStatement() {
    return false;
  }

  /** Whether the last statement may have raised warnings that the next one would wipe out. */
  default boolean mayLoseWarnings() {
    return false;
  }

  /** Whether the next statement may be part of a longer transaction. This asks the driver only. */
  boolean isInTransaction() throws SQLException;

  /** Runs work that may fail, so that a failure leaves the caller's transaction as it was. */
  default <T> T guarded(Work<T> work) throws SQLException {
    return work.run();
  }

  /**
   * Whether the original may run after this failure of its rewrite. Never after a cancel, a wait
   * for a lock, a lost connection or a rollback by the database.
   */
  boolean allowsFallback(SQLException failure);

  /**
   * Whether the failure of a query whose names all resolve says that the database cannot run its
   * kind of correlation.
   */
  default boolean refusesCorrelation(SQLException failure) {
    return false;
  }

  /**
   * A query with the same columns that does no work, for a database that describes only what it
   * runs; null if it describes prepared statements.
   */
  default @Nullable String withoutRows(String query) {
    return null;
  }

  /** Whether a statement's described column types are those that running it gives. */
  default boolean describesTypes() {
    return true;
  }

  /** Whether a result opened with this fetch size keeps the connection from running others. */
  default boolean blocksConnection(int fetchSize) {
    return false;
  }

  /** Null if writes are not rewritten on this database. */
  default @Nullable Writes writes() {
    return null;
  }

  /** A new means to stop this connection's queries at a time budget. */
  TimeLimiter newLimiter();

  /** Closes the statements that it keeps, which not every pool does when a connection returns. */
  default void closeStatements() {}

  /**
   * What a text means on a connection, and whether it is wise to change it.
   *
   * @param scope equal exactly when names resolve alike, temporary objects aside: user, role,
   *     schema and search path
   * @param concurrencyRisk why a wider or repeated scan would lock more, abort more or read
   *     inconsistently just now; null if it would not
   * @param timeLimit the nanoseconds that a statement may take, where a budget would replace that
   *     limit; else 0
   */
  record Session(
      Dialect dialect,
      String scope,
      @Nullable String concurrencyRisk,
      Snapshot snapshot,
      long timeLimit) {
    public Session inNextTransaction() {
      return snapshot == Snapshot.KEPT_AND_WRITTEN
          ? new Session(dialect, scope, concurrencyRisk, Snapshot.KEPT, timeLimit)
          : this;
    }
  }

  /** Which rows the statements of a transaction see. */
  enum Snapshot {
    /** Those of one moment, with the transaction's own changes made to them. */
    CURRENT,
    /** Those from when it first read, and beside them its own. */
    KEPT,
    /** The same, and it is known to have some of its own. */
    KEPT_AND_WRITTEN
  }

  /** A catalogue that remembers what it was asked. */
  interface Lookup extends Catalog {
    /** All that the answers so far rest on, statistics and plain indexes aside. */
    Facts facts();
  }

  /** Immutable, and valid on any connection to the same database with an equal session. */
  interface Facts {
    Map<QualifiedName, Optional<CatalogReader.Stamp>> tables();

    Map<QualifiedName, CatalogReader.RoutineStamp> routines();
  }

  /** Calls to the database. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }
}

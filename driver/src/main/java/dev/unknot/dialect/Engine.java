package dev.unknot.dialect;

import dev.unknot.catalog.Catalog;
import java.sql.SQLException;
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

  /** Runs work that may fail, so that a failure leaves the caller's transaction as it was. */
  default <T> T guarded(Work<T> work) throws SQLException {
    return work.run();
  }

  /**
   * Whether the original may run after this failure of its rewrite. Never after a cancel, a
   * timeout, a lost connection or a rollback by the database.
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
   */
  record Session(Dialect dialect, String scope, @Nullable String concurrencyRisk) {}

  /** A catalogue that remembers what it was asked. */
  interface Lookup extends Catalog {
    /** All that the answers so far rest on, statistics and plain indexes aside. */
    Facts facts();
  }

  /** Immutable, and valid on any connection to the same database with an equal session. */
  interface Facts {}

  /** Calls to the database. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }
}

package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.CachedCatalog;
import dev.unknot.dialect.ConcurrencyRisks;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Version;
import dev.unknot.dialect.Writes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/** A connection to SQLite. */
public final class SqliteEngine implements Engine {
  /** Result codes that blame the statement: ERROR, SCHEMA, TOOBIG, MISMATCH, AUTH and RANGE. */
  private static final Set<Integer> STATEMENT_FAULTS = Set.of(1, 17, 18, 20, 23, 25);

  /** NOMEM and FULL. Either rolls back a transaction that is open. */
  private static final Set<Integer> LIMITS = Set.of(7, 13);

  private final Connection raw;
  private final Version version;
  private final Queries queries;
  private final CachedCatalog<?> catalog;

  public SqliteEngine(Connection raw, Databases.Entry database, Version version) {
    this.raw = raw;
    this.version = version;
    this.queries = new Queries(raw);
    this.catalog = new CachedCatalog<>(new SqliteCatalog(queries), database);
  }

  @Override
  public Session session() throws SQLException {
    // A pragma's value is fixed when it is compiled, so this statement cannot be kept.
    boolean readsUncommitted = queries.plain("PRAGMA read_uncommitted").get(0).isTrue(0);
    return new Session(
        new SqliteDialect(version),
        "",
        readsUncommitted ? ConcurrencyRisks.READ_UNCOMMITTED : null,
        Snapshot.CURRENT,
        0);
  }

  @Override
  public CachedCatalog<?> catalog() {
    return catalog;
  }

  @Override
  public boolean allowsFallback(SQLException failure) {
    if (Failures.isInterruption(failure)) {
      return false;
    }
    if (LIMITS.contains(failure.getErrorCode() & 0xff)) {
      return isOutsideTransaction();
    }
    // Failures of the driver itself, and of Unknot, carry no result code.
    return failure.getErrorCode() == 0 ? isOpen() : blamesStatement(failure);
  }

  static boolean blamesStatement(SQLException failure) {
    return STATEMENT_FAULTS.contains(failure.getErrorCode() & 0xff);
  }

  private boolean isOutsideTransaction() {
    try {
      return !isInTransaction();
    } catch (SQLException e) {
      return false;
    }
  }

  private boolean isOpen() {
    try {
      return !raw.isClosed();
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public void closeStatements() {
    queries.closeKept();
  }

  @Override
  public Writes writes() {
    return new SqliteWrites(raw, queries);
  }

  @Override
  public TimeLimiter newLimiter() {
    return new SqliteLimiter(raw);
  }

  @Override
  public boolean describesTypes() {
    return false;
  }

  @Override
  public boolean isInTransaction() throws SQLException {
    return !raw.getAutoCommit();
  }
}

package dev.unknot.dialect.h2;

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

/** A connection to H2, embedded or over TCP. */
public final class H2Engine implements Engine {
  /** Out of memory, I/O failure, closed object, closed database and concurrent update. */
  private static final Set<Integer> FATAL = Set.of(90108, 90028, 90031, 90007, 90098, 90121, 90131);

  private final Connection raw;
  private final Queries queries;
  private final H2Settings.Reader settings;
  private final CachedCatalog<?> catalog;

  public H2Engine(Connection raw, Databases.Entry database, Version version) {
    this.raw = raw;
    this.queries = new Queries(raw);
    this.settings = new H2Settings.Reader(raw, queries, version);
    this.catalog = new CachedCatalog<>(new H2Catalog(raw, queries, settings), database);
  }

  /** Whether it has its own INFORMATION_SCHEMA, not the imitation of 1.4's. */
  public static boolean hasOwnSchema(Connection raw) throws SQLException {
    try {
      raw.prepareStatement("SELECT SETTING_NAME FROM INFORMATION_SCHEMA.SETTINGS").close();
      return true;
    } catch (SQLException e) {
      if (Failures.isInterruption(e)) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public Session session() throws SQLException {
    H2Settings now = settings.read();
    return new Session(
        now.dialect(),
        now.scope(),
        now.readsUncommitted() ? ConcurrencyRisks.READ_UNCOMMITTED : null,
        raw.getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED
            ? Snapshot.KEPT
            : Snapshot.CURRENT,
        0);
  }

  @Override
  public CachedCatalog<?> catalog() {
    return catalog;
  }

  @Override
  public boolean allowsFallback(SQLException failure) {
    return !Failures.isInterruption(failure) && !FATAL.contains(failure.getErrorCode());
  }

  @Override
  public void closeStatements() {
    queries.closeKept();
  }

  @Override
  public Writes writes() {
    return new H2Writes(raw, queries);
  }

  @Override
  public TimeLimiter newLimiter() {
    return new H2Limiter(raw);
  }

  @Override
  public boolean isInTransaction() throws SQLException {
    return !raw.getAutoCommit();
  }
}

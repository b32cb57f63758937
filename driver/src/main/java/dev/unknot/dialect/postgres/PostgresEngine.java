package dev.unknot.dialect.postgres;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.CachedCatalog;
import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.ConcurrencyRisks;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Estimator;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Version;
import dev.unknot.dialect.Writes;
import dev.unknot.rule.Work;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connection to PostgreSQL. */
public final class PostgresEngine implements Engine, Estimator {
  /** Cannot fail, so it needs no savepoint. */
  private static final String SESSION =
      """
      SELECT current_user, pg_catalog.current_schemas(false)::pg_catalog.text,
        pg_catalog.current_setting('standard_conforming_strings'),
        pg_catalog.current_setting('transaction_isolation'),
        pg_catalog.txid_current_if_assigned() IS NOT NULL, pg_catalog.pg_backend_pid(),
        COALESCE(%s, '')
      """
          .formatted(Standstill.MOMENT);

  private static final Pattern LOOK_ALIKE =
      Pattern.compile(
          "-YB-|yugabyte|cockroach|redshift|greenplum|cloudberry|questdb|materialize|risingwave"
              + "|cratedb|gauss|hologres|yellowbrick|postgres-x[lc]|cedardb",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern TOTAL_COST = Pattern.compile("\\(cost=[\\d.]+\\.\\.([\\d.]+) ");

  /** With the default settings, a row in a scan costs about this much, its page included. */
  private static final double COST_OF_A_ROW = 0.03;

  /** Explaining a costly text loads the compiler, which slows every later parallel query. */
  private static final TransactionGuard.Setting WITHOUT_JIT =
      new TransactionGuard.Setting("jit", "'off'");

  private final Connection raw;
  private final Version version;
  private final Queries queries;
  private final TransactionGuard guard;
  private final PostgresCatalog reader;
  private final CachedCatalog<?> catalog;
  private final Standstill standstill = new Standstill();

  public PostgresEngine(Connection raw, Databases.Entry database, Version version) {
    this.raw = raw;
    this.version = version;
    this.queries = new Queries(raw);
    this.guard = new TransactionGuard(raw);
    this.reader = new PostgresCatalog(guard);
    this.catalog = new CachedCatalog<>(reader, database);
  }

  /** The version of the server behind PostgreSQL's protocol; empty for a look-alike. */
  public static String ownVersion(Connection raw) throws SQLException {
    String version = new TransactionGuard(raw).queryWithoutBegin("SELECT version()").get(0).text(0);
    return isGenuine(version) ? version : "";
  }

  /** Judged by the answer to {@code version()}. */
  public static boolean isGenuine(String version) {
    return version.startsWith("PostgreSQL ")
        && version.contains(", compiled by ")
        && !LOOK_ALIKE.matcher(version).find();
  }

  @Override
  public double cost(String sql, TimeLimiter.Sender sender) throws SQLException {
    ResultSet lines = explain(sql, sender);
    guard.finish();
    Matcher cost = TOTAL_COST.matcher(lines.getString(1));
    return cost.find() ? Double.parseDouble(cost.group(1)) / COST_OF_A_ROW : Double.NaN;
  }

  /** The plan, at its first line. Its frame is left for the next question to end. */
  ResultSet explain(String sql, TimeLimiter.Sender sender) throws SQLException {
    TimeLimiter.Sender unnamed =
        new TimeLimiter.Sender() {
          @Override
          public Statement prepare(String text) throws SQLException {
            Statement statement = sender.prepare(text);
            if (statement instanceof PreparedStatement prepared) {
              ServerPrepare.forbid(prepared);
            }
            return statement;
          }

          @Override
          public void execute(Statement prepared, String text) throws SQLException {
            sender.execute(prepared, text);
          }
        };
    TimeLimiter.Text explain = new TimeLimiter.Text("EXPLAIN " + sql, 0, 0, 0);
    return guard.send(explain, WITHOUT_JIT, unnamed, ResultSet::next);
  }

  @Override
  public Session session() throws SQLException {
    guard.finish();
    return session(queries.plain(SESSION).get(0));
  }

  /** Facts that were read without a pooler in between, which spares other connections asking. */
  private record Direct(Facts facts) implements Facts {
    @Override
    public Map<QualifiedName, Optional<CatalogReader.Stamp>> tables() {
      return facts.tables();
    }

    @Override
    public Map<QualifiedName, CatalogReader.RoutineStamp> routines() {
      return facts.routines();
    }
  }

  @Override
  public Facts seal(Facts facts) {
    return guard.serverPrepare.direct ? new Direct(facts) : facts;
  }

  @Override
  public @Nullable Session check(Facts facts) throws SQLException {
    TransactionGuard.Rider rider = new TransactionGuard.Rider(SESSION);
    guard.serverPrepare.direct |= facts instanceof Direct;
    String lastHeld = guard.carriesRiders() ? standstill.lastHeld(facts) : "";
    boolean hold;
    guard.rider = rider;
    reader.knownAt = lastHeld;
    try {
      hold = stillHold(facts instanceof Direct direct ? direct.facts : facts);
    } finally {
      guard.rider = null;
      reader.knownAt = "";
    }
    String moment = rider.answer == null ? "" : rider.answer.text(6);
    if (!hold && (moment.isEmpty() || !moment.equals(lastHeld))) {
      return null;
    }
    standstill.held(facts, moment);
    Session now = rider.answer == null ? session() : session(rider.answer);
    return facts instanceof Direct && !guard.serverPrepare.direct ? null : now;
  }

  @Override
  public boolean isInTransaction() throws SQLException {
    return guard.isInTransaction();
  }

  private Session session(Row row) {
    guard.answeredBy(row.number(5));
    Snapshot kept = row.isTrue(4) ? Snapshot.KEPT_AND_WRITTEN : Snapshot.KEPT;
    Snapshot snapshot = row.text(3).startsWith("read ") ? Snapshot.CURRENT : kept;
    // Even a single statement in autocommit takes predicate locks that can abort others.
    String risk =
        switch (row.text(3)) {
          case "serializable" -> ConcurrencyRisks.SERIALIZABLE;
          case "read uncommitted" -> ConcurrencyRisks.READ_UNCOMMITTED;
          default -> null;
        };
    return new Session(
        new PostgresDialect(version, row.isTrue(2)),
        row.text(0) + "\0" + row.text(1),
        risk,
        snapshot,
        0);
  }

  @Override
  public CachedCatalog<?> catalog() {
    return catalog;
  }

  @Override
  public <T> T guarded(Work<T> work) throws SQLException {
    return guard.run(work);
  }

  @Override
  public boolean allowsFallback(SQLException failure) {
    // A lock timeout, and the end of a session that was idle or in a transaction for too long.
    return !Failures.isInterruption(failure)
        && !Failures.hasState(failure, "55P03", "25P03", "25P04");
  }

  @Override
  public Writes writes() {
    return new PostgresWrites(raw, guard, this);
  }

  @Override
  public TimeLimiter newLimiter() {
    return new PostgresLimiter(raw, guard);
  }
}

package dev.unknot.dialect.mysql;

import dev.unknot.dialect.CachedCatalog;
import dev.unknot.dialect.ConcurrencyRisks;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.DriverKind;
import dev.unknot.dialect.DriverProbe;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Version;
import dev.unknot.dialect.Writes;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A connection to MySQL or MariaDB, through the driver of either. */
public final class MySqlEngine implements Engine {
  private static final String SESSION =
      "CURRENT_USER(), DATABASE(), CURRENT_ROLE(), @@collation_connection, @@sql_mode,"
          + " @@lower_case_table_names, @@%s, @@autocommit, @@sql_auto_is_null, %s,"
          + " @@div_precision_increment";

  /** About what MySQL's information_schema takes longer than its SHOW statements. */
  private static final long COST_OF_A_SEAL = TimeUnit.MILLISECONDS.toNanos(3);

  private static final Pattern LOOK_ALIKE =
      Pattern.compile(
          "tidb|vitess|planetscale|singlestore|memsql|oceanbase|doris|starrocks|dolt|clickhouse"
              + "|databend|matrixone|xpand|clustrix|polardb-x|tddl|shardingsphere|mycat|manticore",
          Pattern.CASE_INSENSITIVE);

  /** Shutdown, lock waits, deadlocks, kills, time limits, and rows changed under a snapshot. */
  private static final Set<Integer> INTERRUPTIONS =
      Set.of(1020, 1028, 1053, 1205, 1206, 1213, 1317, 1927, 1969, 3024, 3169, 4031);

  private static final int SERVER_STATUS_IN_TRANSACTION = 1;
  private static final String MARIADB_DRIVER = "org.mariadb.jdbc.Connection";
  private static final String MYSQL_DRIVER = "com.mysql.cj.jdbc.JdbcConnection";

  private final Connection raw;
  private final Version version;
  private final Queries queries;

  /** The session's limit on a statement in nanoseconds, as last read; 0 for none. */
  private volatile long timeLimit;

  private final boolean mariaDb;
  private final boolean mariaDbDriver;
  private final String sessionColumns;
  private final CachedCatalog<?> catalog;
  private final DriverProbe transactionStatus;
  private final DriverProbe warnings;

  public MySqlEngine(Connection raw, Databases.Entry database, Version version, boolean mariaDb)
      throws SQLException {

    this.raw = raw;
    this.version = version;
    this.queries = new Queries(raw);
    this.mariaDb = mariaDb;
    this.mariaDbDriver = DriverKind.of(raw) == DriverKind.MARIADB;
    boolean oldName = this.mariaDb && !version.isAtLeast("11.1.1");
    this.sessionColumns =
        SESSION.formatted(
            oldName ? "tx_isolation" : "transaction_isolation",
            this.mariaDb ? "@@max_statement_time * 1000" : "@@max_execution_time");
    this.transactionStatus =
        mariaDbDriver
            ? DriverProbe.of(raw, MARIADB_DRIVER, "getContext", "getServerStatus")
            : DriverProbe.of(raw, MYSQL_DRIVER, "getSession", "getServerSession", "getStatusFlags");
    this.warnings =
        mariaDbDriver
            ? DriverProbe.of(raw, MARIADB_DRIVER, "getContext", "getWarning")
            : DriverProbe.of(raw, MYSQL_DRIVER, "getSession", "getProtocol", "getWarningCount");
    this.catalog =
        new CachedCatalog<>(new MySqlCatalog(queries, mariaDb, this::checkHoldsOffDdl), database);
  }

  /** The version of the server behind MySQL's protocol; empty for a look-alike. */
  public static String ownVersion(Connection raw) throws SQLException {
    Row server = new Queries(raw).plain("SELECT @@version, @@version_comment LIMIT 1").get(0);
    return isGenuine(server.text(0), server.text(1)) ? server.text(0) : "";
  }

  /** Judged by {@code @@version} and {@code @@version_comment}. */
  public static boolean isGenuine(String version, String comment) {
    return !LOOK_ALIKE.matcher(version + " " + comment).find();
  }

  @Override
  public Session session() throws SQLException {
    // It reads no table, so it starts no transaction. Its LIMIT overrides sql_select_limit.
    return session(queries.plain("SELECT " + sessionColumns + " LIMIT 1").get(0));
  }

  @Override
  public Facts seal(Facts facts) throws SQLException {
    String sql = Seal.statement(facts, sessionColumns, mariaDb);
    int tripsSaved = 1 + facts.tables().size() + facts.routines().size();
    if (sql == null || (!mariaDb && tripsSaved * roundTrip() < COST_OF_A_SEAL)) {
      return facts;
    }
    Seal.Reading reading = read(sql);
    return reading != null && stillHold(facts)
        ? new Seal(facts, sql, reading.definitions())
        : facts;
  }

  private long roundTrip() throws SQLException {
    long quickest = Long.MAX_VALUE;
    for (int ping = 0; ping < 3; ping++) {
      long start = System.nanoTime();
      raw.isValid(0);
      quickest = Math.min(quickest, System.nanoTime() - start);
    }
    return quickest;
  }

  @Override
  public @Nullable Session check(Facts facts) throws SQLException {
    if (!(facts instanceof Seal seal)) {
      return Engine.super.check(facts);
    } else if (!mariaDb && mayBeInTransaction()) {
      // MySQL's information_schema would show the definitions of the transaction's snapshot.
      return Engine.super.check(seal.facts());
    }
    Seal.Reading now = read(seal.sql());
    return now != null && now.definitions().equals(seal.expected()) ? session(now.session()) : null;
  }

  /** Null if a table is missing, forbidden or locked. */
  private Seal.@Nullable Reading read(String sql) throws SQLException {
    try {
      return Seal.read(queries, sql);
    } catch (SQLException e) {
      if (isInterruption(e) && e.getErrorCode() != 1205 && e.getErrorCode() != 3024) {
        throw e;
      }
      return null;
    }
  }

  @Override
  public boolean checkHoldsOffDdl() throws SQLException {
    return !raw.getAutoCommit() || (transactionStatus.read() != null && mayBeInTransaction());
  }

  @Override
  public boolean isInTransaction() throws SQLException {
    return !raw.getAutoCommit() || mayBeInTransaction();
  }

  @Override
  public boolean recallsLastStatement() {
    return true;
  }

  @Override
  public boolean mayLoseWarnings() {
    return !Integer.valueOf(0).equals(warnings.read());
  }

  private Session session(Row row) {
    timeLimit = new BigDecimal(row.text(9)).movePointRight(6).longValue();
    Set<String> sqlMode =
        Arrays.stream(row.text(4).toUpperCase(Locale.ROOT).split(","))
            .filter(mode -> !mode.isEmpty())
            .collect(Collectors.toUnmodifiableSet());
    return new Session(
        new MySqlDialect(mariaDb, version, sqlMode, row.number(5) == 0, (int) row.number(10)),
        String.join("\0", row.text(0), row.text(1), row.text(2), row.text(3)),
        risk(row.text(6), row.isTrue(7), row.isTrue(8)),
        row.text(6).equals("REPEATABLE-READ") ? Snapshot.KEPT : Snapshot.CURRENT,
        timeLimit);
  }

  private @Nullable String risk(String isolation, boolean autocommit, boolean autoIsNull) {
    if (isolation.equals("READ-UNCOMMITTED")) {
      return ConcurrencyRisks.READ_UNCOMMITTED;
    }
    // InnoDB locks nothing for a SELECT that is a transaction of its own.
    if (isolation.equals("SERIALIZABLE") && (!autocommit || mayBeInTransaction())) {
      return ConcurrencyRisks.SERIALIZABLE;
    }
    return autoIsNull ? "with sql_auto_is_null, IS NULL can mean the row inserted last" : null;
  }

  /** MySQL has no variable for it, but each reply of the server tells the driver. */
  boolean mayBeInTransaction() {
    return !(transactionStatus.read() instanceof Integer status)
        || (status & SERVER_STATUS_IN_TRANSACTION) != 0;
  }

  @Override
  public CachedCatalog<?> catalog() {
    return catalog;
  }

  @Override
  public boolean allowsFallback(SQLException failure) {
    return !isInterruption(failure);
  }

  static boolean isInterruption(SQLException failure) {
    if (failure instanceof SQLTransientConnectionException && failure.getErrorCode() > 0) {
      // MariaDB's driver gives that class to every SQLState that it does not know.
      return INTERRUPTIONS.contains(failure.getErrorCode())
          || Failures.hasState(failure, "08", "70100");
    }
    // Connector/J reports a cancel with neither a code nor a state.
    return Failures.isInterruption(failure)
        || INTERRUPTIONS.contains(failure.getErrorCode())
        || failure.getClass().getName().endsWith("StatementCancelledException");
  }

  @Override
  public Writes writes() {
    return new MySqlWrites(this, queries, version, mariaDb);
  }

  @Override
  public TimeLimiter newLimiter() {
    return new MySqlLimiter(this, mariaDb, () -> timeLimit);
  }

  /** MariaDB's driver would let another statement run, but only by loading all remaining rows. */
  @Override
  public boolean blocksConnection(int fetchSize) {
    return fetchSize == Integer.MIN_VALUE || (mariaDbDriver && fetchSize > 0);
  }
}

package dev.unknot.jdbc.answer;

import dev.unknot.jdbc.forward.Forwarding;
import dev.unknot.jdbc.readonly.Product;
import dev.unknot.jdbc.readonly.Syntax;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A connection of our own that only reads, one snapshot at a time, and can be stopped. */
public final class ReadSession implements AutoCloseable {
  private static final int H2_SNAPSHOT = 6;
  private static final int POLL_MILLIS = 20;
  private static final Duration ABORT_AFTER = Duration.ofSeconds(5);
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final Connection swapped;
  private final Connection raw;
  private final Syntax syntax;
  private final Duration timeout;
  private final BooleanSupplier stopped;
  private volatile boolean expired;
  private boolean streamsOnH2;

  /** Calls to the database on one statement. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }

  /**
   * Takes over a new connection through Unknot that has the {@link #properties}, and closes it on
   * failure.
   *
   * @param timeout for each execution, up to its last row
   * @param stopped polled from another thread; true cancels what runs
   */
  public ReadSession(Connection swapped, Duration timeout, BooleanSupplier stopped)
      throws SQLException {
    this.swapped = swapped;
    this.raw = (Connection) Forwarding.behind(swapped);
    this.timeout = timeout;
    this.stopped = stopped;
    try {
      this.syntax = Syntax.of(raw);
      setUp(raw, syntax.product(), timeout);
    } catch (SQLException e) {
      swapped.close();
      throw e;
    }
  }

  /** The properties that a connection to this plain URL should be opened with. */
  public static Properties properties(String url) {
    Properties properties = new Properties();
    // A rewrite that fails is a finding, which the original's answer would hide.
    properties.setProperty("unknot.fallback", "false");
    properties.setProperty("unknot.capture", "");
    properties.setProperty(Target.UNMEASURED, "true");
    if (url.startsWith("jdbc:postgresql:")) {
      // Else the driver spells some values differently from a statement's fifth run on.
      properties.setProperty("binaryTransfer", "false");
    }
    return properties;
  }

  private static void setUp(Connection raw, Product product, Duration timeout) throws SQLException {
    if (product == Product.POSTGRES) {
      // Its driver cannot cancel once the first rows have come.
      execute(raw, "SET statement_timeout = " + timeout.plusSeconds(1).toMillis());
    } else if (product == Product.MARIADB) {
      execute(raw, "SET SESSION query_cache_type = OFF");
    } else if (product == Product.SPARK) {
      // Its driver holds a cancel back for up to five seconds.
      execute(raw, "SET spark.sql.thriftServer.queryTimeout = " + (timeout.toSeconds() + 1));
    }
    if (!raw.getMetaData().supportsTransactions()) {
      product.forbidWrites(raw);
      return;
    }
    int isolation = product == Product.H2 ? H2_SNAPSHOT : Connection.TRANSACTION_REPEATABLE_READ;
    if (product != Product.SQLITE
        && raw.getMetaData().supportsTransactionIsolationLevel(isolation)) {
      raw.setTransactionIsolation(isolation);
    }
    product.forbidWrites(raw);
    raw.setAutoCommit(false);
  }

  public Syntax syntax() {
    return syntax;
  }

  public Product product() {
    return syntax.product();
  }

  public Duration timeout() {
    return timeout;
  }

  /** The connection of the database's own driver. */
  public Connection raw() {
    return raw;
  }

  /** The same session, through Unknot. */
  Connection swapped() {
    return swapped;
  }

  /** Rolls back. The next statement reads a new snapshot. */
  public void endSnapshot() throws SQLException {
    rollBack();
    if (streamsOnH2) {
      streamsOnH2 = false;
      execute(raw, "SET LAZY_QUERY_EXECUTION FALSE");
    }
  }

  /** Does nothing on a database without transactions. */
  public void rollBack() throws SQLException {
    if (!raw.getAutoCommit()) {
      raw.rollback();
    }
  }

  /** Until the snapshot ends. Not the rule, because it changes how H2 runs subqueries. */
  void streamOnH2() throws SQLException {
    execute(raw, "SET LAZY_QUERY_EXECUTION TRUE");
    streamsOnH2 = true;
  }

  /** H2 answers a statement in its cache from the last result. Setting the schema empties that. */
  void forgetResults() throws SQLException {
    if (product() == Product.H2) {
      raw.setSchema(raw.getSchema());
    }
  }

  /** Ends a loop over rows that no cancel would reach, because the driver has them already. */
  void checkTime() throws SQLException {
    if (expired) {
      throw new SQLTimeoutException();
    }
  }

  /**
   * Cancels the statement at the timeout, which SQLite's driver would not do by itself.
   *
   * @throws SQLTimeoutException if that or a stop ended the work
   */
  <T> T watch(Statement statement, Work<T> work) throws SQLException {
    expired = stopped.getAsBoolean();
    Watch watch = new Watch(statement);
    ScheduledFuture<?> polls =
        TIMER.scheduleWithFixedDelay(watch::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    try {
      checkTime();
      T result = work.run();
      // MySQL answers some cancelled statements as if they had finished.
      checkTime();
      return result;
    } catch (SQLException e) {
      watch.end();
      if (product() == Product.POSTGRES && !raw.isClosed()) {
        raw.rollback();
      }
      throw expired ? new SQLTimeoutException("The statement was cancelled.", "57014", e) : e;
    } finally {
      watch.end();
      polls.cancel(false);
    }
  }

  @Override
  public void close() throws SQLException {
    try (swapped) {
      if (!raw.isClosed()) {
        rollBack();
      }
    }
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(task, "unknot-timeout");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(5, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  /** Synchronized, so that a late cancel cannot hit the next statement. */
  private final class Watch {
    private final Statement statement;
    private final long started = System.nanoTime();
    private long expiredAt;
    private boolean ended;

    Watch(Statement statement) {
      this.statement = statement;
    }

    synchronized void poll() {
      long now = System.nanoTime();
      if (ended || (!expired && now - started < timeout.toNanos() && !stopped.getAsBoolean())) {
        return;
      }
      expiredAt = expired ? expiredAt : now;
      expired = true;
      try {
        if (now - expiredAt > ABORT_AFTER.toNanos()) {
          raw.abort(Runnable::run);
        } else {
          statement.cancel();
        }
      } catch (SQLException ignored) {
        // The next poll tries again.
      }
    }

    synchronized void end() {
      ended = true;
    }
  }
}

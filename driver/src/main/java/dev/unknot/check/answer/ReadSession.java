package dev.unknot.check.answer;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Reading;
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

  private static final int POLL_MILLIS = 20;
  private static final Duration ABORT_AFTER = Duration.ofSeconds(5);
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final Connection swapped;
  private final Connection raw;
  private final Lexicon lexicon;
  private final Reading reading;
  private volatile Duration timeout;
  private final BooleanSupplier stopped;
  private volatile boolean expired;
  private boolean streams;

  /** Calls to the database on one statement. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }

  /**
   * Takes over a new connection through Unknot that has the {@link #properties}, and closes it on
   * failure.
   *
   * @param raw the driver's own connection behind it
   * @param timeout for each execution, up to its last row
   * @param stopped polled from another thread; true cancels what runs
   */
  public ReadSession(Connection swapped, Connection raw, Duration timeout, BooleanSupplier stopped)
      throws SQLException {
    this.swapped = swapped;
    this.raw = raw;
    this.timeout = timeout;
    this.stopped = stopped;
    try {
      this.lexicon = Lexicon.of(raw);
      this.reading = lexicon.product().reading();
      setUp();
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
    properties.putAll(Product.ofUrl(url).reading().steadyProperties());
    return properties;
  }

  private void setUp() throws SQLException {
    reading.prepare(raw, timeout);
    boolean transacts = raw.getMetaData().supportsTransactions();
    int isolation = reading.snapshotLevel();
    if (transacts
        && isolation != 0
        && raw.getMetaData().supportsTransactionIsolationLevel(isolation)) {
      raw.setTransactionIsolation(isolation);
    }
    reading.forbidWrites(raw);
    if (transacts) {
      raw.setAutoCommit(false);
    }
  }

  public Reading reading() {
    return reading;
  }

  public Lexicon lexicon() {
    return lexicon;
  }

  public Product product() {
    return lexicon.product();
  }

  public Duration timeout() {
    return timeout;
  }

  /** Sets the timeout of later executions. The database may hold them to the first one. */
  public void limitTo(Duration time) {
    timeout = time;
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
    if (streams) {
      streams = false;
      Reading.execute(raw, reading.streamingSwitch() + "FALSE");
    }
  }

  /** Does nothing on a database without transactions. */
  public void rollBack() throws SQLException {
    if (!raw.getAutoCommit()) {
      // Unknot must see the end of a snapshot, or it would not trust keys that it reads later.
      swapped.rollback();
    }
  }

  /** Until the snapshot ends. Not the rule, because it changes how subqueries run. */
  void switchToStreaming() throws SQLException {
    Reading.execute(raw, reading.streamingSwitch() + "TRUE");
    streams = true;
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
      if (reading.failureEndsTransaction() && !raw.isClosed()) {
        swapped.rollback();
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

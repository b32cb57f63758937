package dev.unknot.serve.pool;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.metrics.micrometer.MicrometerMetricsTrackerFactory;
import com.zaxxer.hikari.pool.HikariPool;
import dev.unknot.guard.ReadOnlyGuard;
import dev.unknot.guard.SessionSetting;
import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.Limits;
import dev.unknot.serve.config.ServerConfig;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.apache.calcite.avatica.Meta.DatabaseProperty;

/** One served database, with its pool of connections through Unknot. */
public final class DatabasePool implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("dev.unknot.serve");

  /** A pool at one moment. */
  public record State(int inUse, int idle, int waiting) {}

  final Backend backend;
  final Watchdog watchdog;
  final ReadOnlyGuard guard;
  final Verdicts verdicts;

  /** The connections that the guard has made read-only. */
  final Set<Connection> guarded =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final Limits limits;
  private final int connectionsOfAllPools;
  private final Semaphore waiters;
  private final Options defaults;
  private final Map<DatabaseProperty, Object> properties = new EnumMap<>(DatabaseProperty.class);
  private final HikariPool pool;

  private DatabasePool(
      Backend backend,
      ServerConfig server,
      Watchdog watchdog,
      Semaphore waiters,
      MeterRegistry meters)
      throws SQLException {
    this.backend = backend;
    this.limits = server.limits();
    connectionsOfAllPools = server.databases().stream().mapToInt(DatabaseConfig::poolSize).sum();
    this.watchdog = watchdog;
    this.waiters = waiters;
    try (Connection connection = backend.open()) {
      guard = ReadOnlyGuard.of(connection);
      defaults = Options.of(connection);
      readProperties(connection.getMetaData(), properties);
    }
    verdicts = new Verdicts(guard, backend, server.users().size() > 1);
    HikariConfig hikari = new HikariConfig();
    hikari.setPoolName(backend.config.name());
    hikari.setDataSource(new BackendDataSource(backend));
    hikari.setMaximumPoolSize(backend.config.poolSize());
    hikari.setConnectionTimeout(limits.poolWait().toMillis());
    hikari.setInitializationFailTimeout(-1);
    hikari.setMetricsTrackerFactory(new MicrometerMetricsTrackerFactory(meters));
    hikari.validate();
    pool = new HikariPool(hikari);
    // HikariCP's own gauges lag by up to a second.
    Gauge.builder("unknot.server.borrowed", pool, HikariPool::getActiveConnections)
        .description("Pooled connections that clients hold")
        .tag("database", backend.config.name())
        .register(meters);
  }

  /**
   * Connects.
   *
   * @param waiters bounds the requests that wait, so that threads are left for those that will give
   *     a connection back
   */
  public static DatabasePool open(
      DatabaseConfig config,
      ServerConfig server,
      Watchdog watchdog,
      Semaphore waiters,
      MeterRegistry meters)
      throws ConfigException {
    Backend backend = Backend.of(config, server.limits());
    try {
      backend.start();
      return new DatabasePool(backend, server, watchdog, waiters, meters);
    } catch (SQLException failure) {
      stop(backend);
      throw new ConfigException(
          "Cannot connect to database." + config.name() + ".url: " + withoutUrl(failure, config));
    }
  }

  private static String withoutUrl(Throwable failure, DatabaseConfig config) {
    String address = config.url().split(":", 3)[2];
    String message = String.valueOf(failure.getMessage());
    if (message.startsWith("No suitable driver") || message.startsWith("No JDBC driver")) {
      return "No driver accepts it. Check the URL, or add the driver with --driver JAR.";
    }
    return address.contains("=") || address.contains("@")
        ? message.replace(address, "...")
        : message;
  }

  private static void readProperties(DatabaseMetaData meta, Map<DatabaseProperty, Object> into) {
    for (DatabaseProperty property : DatabaseProperty.values()) {
      try {
        Object value = property.isJdbc ? property.method.invoke(meta) : null;
        into.put(property, Objects.requireNonNullElse(value, property.defaultValue));
      } catch (ReflectiveOperationException unsupported) {
        into.put(property, property.defaultValue);
      }
    }
  }

  public DatabaseConfig config() {
    return backend.config;
  }

  /** The options of a new connection. */
  public Options defaults() {
    return defaults;
  }

  public Map<DatabaseProperty, Object> properties() {
    return properties;
  }

  public State state() {
    return new State(
        pool.getActiveConnections(),
        pool.getIdleConnections(),
        pool.getThreadsAwaitingConnection());
  }

  /** How many requests wait for a connection that only another client can give back. */
  public int shortage() {
    int waiting = pool.getThreadsAwaitingConnection();
    return waiting == 0
        ? 0
        : Math.max(0, waiting + pool.getActiveConnections() - config().poolSize());
  }

  /** The setting that the text changes, if it is one that a reader may change for itself. */
  public Optional<SessionSetting> readersSetting(String sql) {
    return SessionSetting.of(guard.syntax(), sql)
        .filter(setting -> backend.readersSettings().contains(setting.name()));
  }

  /** So many rows of this width fit half of the heap, on all connections at once. */
  int rowsToReadAhead(long rowBytes) {
    long room = Runtime.getRuntime().maxMemory() / 2 / connectionsOfAllPools;
    return (int) Math.max(1, Math.min(room / rowBytes, limits.frameRows()));
  }

  /**
   * Lends a connection: a reader's if the options are read-only, and a writer's if not.
   *
   * @param givenUp tells when the client no longer wants what is running
   */
  public Lease borrow(Options options, BooleanSupplier givenUp) throws SQLException {
    for (boolean first = true; ; first = false) {
      Connection pooled = take();
      Lease lease = new Lease(this, pooled, options, givenUp);
      boolean begun = false;
      try {
        lease.begin();
        begun = true;
        return lease;
      } catch (SQLException failure) {
        if (!first || !lease.isLost()) {
          throw failure;
        }
      } finally {
        if (!begun) {
          evict(pooled);
        }
      }
    }
  }

  /** Whether the database answers. A pool that is only busy counts as ready. */
  public boolean isReady() {
    if (pool.getActiveConnections() >= config().poolSize()) {
      return true;
    }
    try (Connection connection = pool.getConnection(1000)) {
      return connection.isValid(2);
    } catch (SQLException none) {
      return pool.getActiveConnections() >= config().poolSize();
    }
  }

  private Connection take() throws SQLException {
    if (!waiters.tryAcquire()) {
      throw new SQLException("Too many requests are waiting for a connection.", "53300");
    }
    try {
      return pool.getConnection();
    } catch (SQLException timeout) {
      String name = config().name();
      if (timeout.getCause() == null) {
        throw new SQLException(
            "All "
                + config().poolSize()
                + " connections to database "
                + name
                + " stayed in use for the server's limit.pool-wait of "
                + limits.poolWait().toMillis() / 1000.0
                + " s.",
            "53300");
      }
      // The cause names the database's address, which is not for clients.
      LOG.log(
          System.Logger.Level.WARNING,
          "Cannot connect to {0}: {1}",
          name,
          withoutUrl(timeout.getCause(), config()));
      throw new SQLException("The server cannot reach database " + name + ".", "08001");
    } finally {
      waiters.release();
    }
  }

  void evict(Connection pooled) {
    pool.evictConnection(pooled);
  }

  /** One lost connection mostly means a restart, after which none of the others works either. */
  void replaceAll() {
    pool.softEvictConnections();
  }

  @Override
  public void close() {
    try {
      pool.shutdown();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    stop(backend);
  }

  private static void stop(Backend backend) {
    try {
      backend.stop();
    } catch (SQLException failure) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Cannot close {0} cleanly: {1}",
          backend.config.name(),
          withoutUrl(failure, backend.config));
    }
  }
}

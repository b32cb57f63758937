package dev.unknot.serve;

import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.PostgresConfig;
import dev.unknot.serve.config.ServerConfig;
import dev.unknot.serve.http.Routes;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.pool.Watchdog;
import dev.unknot.serve.postgres.PostgresPort;
import dev.unknot.serve.session.Logins;
import dev.unknot.serve.session.Sessions;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** A running server. */
public final class Server implements AutoCloseable {
  private static final int MAX_THREADS = 1000;
  private static final int MAX_WAITING_FOR_POOLS = 700;

  private final ServerConfig config;
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<String, DatabasePool> databases = new LinkedHashMap<>();
  private final List<DatabasePool> pools = new CopyOnWriteArrayList<>();
  private final org.eclipse.jetty.server.Server jetty;
  private final ServerConnector connector;
  private final Watchdog watchdog;
  private final Sessions sessions;
  private final Routes routes;
  private @Nullable PostgresPort postgres;
  private boolean closed;

  private Server(ServerConfig config) throws ConfigException {
    this.config = config;
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS);
    threads.setName("unknot-http");
    jetty = new org.eclipse.jetty.server.Server(threads);
    connector = connector(jetty, config);
    watchdog = new Watchdog(config.limits().queryTime());
    Logins logins = new Logins(config.users());
    sessions = new Sessions(logins, pools, config.limits(), meters);
    routes = new Routes(config, databases, sessions, logins, meters);
  }

  /** Connects to every database, and listens. */
  public static Server start(ServerConfig config) throws ConfigException {
    Server server = new Server(config);
    try {
      server.listen();
      return server;
    } catch (ConfigException | RuntimeException failure) {
      server.close();
      throw failure;
    }
  }

  /** The address that it listens on, without a path. */
  public URI uri() {
    String host = config.host().getHostAddress();
    return URI.create(
        (config.tls() == null ? "http://" : "https://")
            + (host.contains(":") ? "[" + host + "]" : host)
            + ":"
            + connector.getLocalPort());
  }

  /** The port for PostgreSQL's protocol, if the config asks for one. */
  public @Nullable PostgresPort postgres() {
    return postgres;
  }

  /** Waits until it has been closed. */
  public void join() throws InterruptedException {
    jetty.join();
  }

  /**
   * Lets results and transactions end within {@code limit.drain-time}, then rolls back the rest.
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      CompletableFuture<Void> drained =
          postgres == null
              ? CompletableFuture.completedFuture(null)
              : CompletableFuture.runAsync(postgres::close);
      sessions.drain();
      drained.join();
      sessions.close();
      for (int i = 0; i < 40 && !routes.isQuiet(); i++) {
        Thread.sleep(50);
      }
      jetty.stop();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (Exception failure) {
      throw new IllegalStateException("The HTTP server did not stop", failure);
    } finally {
      databases.values().forEach(DatabasePool::close);
      watchdog.close();
      meters.close();
    }
  }

  private void listen() throws ConfigException {
    Semaphore waiters = new Semaphore(MAX_WAITING_FOR_POOLS);
    for (DatabaseConfig database : config.databases()) {
      databases.put(
          database.name(), DatabasePool.open(database, config, watchdog, waiters, meters));
    }
    pools.addAll(databases.values());
    new JvmMemoryMetrics().bindTo(meters);
    jetty.addConnector(connector);
    jetty.setHandler(routes);
    // Jetty's own error page would show exceptions.
    jetty.setErrorHandler(
        (request, response, callback) -> {
          callback.succeeded();
          return true;
        });
    try {
      jetty.start();
    } catch (Exception failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      throw new ConfigException(
          "Cannot listen on host "
              + config.host().getHostAddress()
              + ", port "
              + config.port()
              + ": "
              + cause.getMessage());
    }
    PostgresConfig wanted = config.postgres();
    if (wanted != null) {
      SslConnectionFactory secure = connector.getConnectionFactory(SslConnectionFactory.class);
      postgres =
          new PostgresPort(
              config,
              wanted,
              secure == null ? null : secure.getSslContextFactory().getSslContext(),
              meters);
    }
  }

  private static ServerConnector connector(
      org.eclipse.jetty.server.Server jetty, ServerConfig config) throws ConfigException {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    ServerConnector connector;
    if (config.tls() == null) {
      connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    } else {
      // Checking the name is the client's job, and health checks come by address.
      http.addCustomizer(new SecureRequestCustomizer(false));
      connector = new ServerConnector(jetty, tls(config.tls()), new HttpConnectionFactory(http));
    }
    connector.setHost(config.host().getHostAddress());
    connector.setPort(config.port());
    connector.setAcceptQueueSize(512);
    connector.setIdleTimeout(TimeUnit.MINUTES.toMillis(2));
    return connector;
  }

  private static SslContextFactory.Server tls(ServerConfig.Tls tls) throws ConfigException {
    try {
      KeyStore keys = KeyStore.getInstance(tls.keyStore().toFile(), tls.password().toCharArray());
      boolean hasKey = false;
      for (String alias : Collections.list(keys.aliases())) {
        hasKey |= keys.isKeyEntry(alias);
      }
      if (!hasKey) {
        throw new ConfigException("tls.keystore holds no private key.");
      }
      SslContextFactory.Server factory = new SslContextFactory.Server();
      factory.setKeyStore(keys);
      factory.setKeyStorePassword(tls.password());
      return factory;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
      throw new ConfigException(
          "Cannot open tls.keystore with tls.password: " + failure.getMessage());
    }
  }
}

package dev.unknot.serve.postgres;

import dev.unknot.run.Memory;
import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.PostgresConfig;
import dev.unknot.serve.config.ServerConfig;
import dev.unknot.serve.postgres.wire.Refusal;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Listens for PostgreSQL's clients. Each has a thread for its requests, and one for the replies.
 */
public final class PostgresPort implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(PostgresPort.class.getName());

  /** Room beyond the limit, for cancel requests and for telling a client that there is none. */
  private static final int SPARE_SOCKETS = 100;

  private static final int POLL_MILLIS = 50;

  final PostgresConfig config;
  final @Nullable SSLSocketFactory tls;
  final long spoolSize;
  final Memory memory = new Memory();
  final Semaphore sessions;

  /** By the name that the database itself has. */
  private final Map<String, Upstream> upstreams = new TreeMap<>();

  private final Set<Client> clients = ConcurrentHashMap.newKeySet();
  private final Duration drainTime;
  private final ServerSocket listener;

  /**
   * Starts to listen.
   *
   * @param tls null if clients connect in the clear
   */
  public PostgresPort(
      ServerConfig server, PostgresConfig config, @Nullable SSLContext tls, MeterRegistry meters)
      throws ConfigException {
    this.config = config;
    this.tls = tls == null ? null : tls.getSocketFactory();
    this.spoolSize = server.limits().spoolSize();
    this.drainTime = server.limits().drainTime();
    this.sessions = new Semaphore(config.connections());
    for (DatabaseConfig database : config.databases()) {
      Upstream upstream = new Upstream(database);
      // Where several entries lead to one name, the default one counts, or else the first.
      if (database.name().equals(server.defaultDatabase())
          || !upstreams.containsKey(upstream.database)) {
        upstreams.put(upstream.database, upstream);
      }
    }
    try {
      listener = new ServerSocket(config.port(), 512, config.host());
    } catch (IOException e) {
      throw new ConfigException(
          "pg-port " + config.port() + " cannot be listened on: " + e.getMessage());
    }
    Gauge.builder("unknot.server.pg.connections", this::connections)
        .description("Clients of PostgreSQL's protocol, each with a session of its own")
        .register(meters);
    Alarms.daemon("unknot-pg-listener", this::listen).start();
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The names that clients may ask for. */
  public Set<String> databases() {
    return Collections.unmodifiableSet(upstreams.keySet());
  }

  public int connections() {
    return config.connections() - sessions.availablePermits();
  }

  /** Takes no more clients, and gives the statements and transactions of the others time to end. */
  @Override
  public void close() {
    IOUtils.closeQuietly(listener);
    long deadline = System.nanoTime() + drainTime.toNanos();
    while (!clients.isEmpty()) {
      boolean over = System.nanoTime() - deadline > 0;
      for (Client client : clients) {
        if ((over || !client.isBusy()) && clients.remove(client)) {
          client.refuse(
              new Refusal("57P01", "terminating connection because the server is shutting down"));
        }
      }
      pause();
    }
  }

  Upstream upstream(String database) throws Refusal {
    Upstream upstream = upstreams.get(database);
    if (upstream == null) {
      throw new Refusal("3D000", "database \"" + database + "\" is not served here");
    }
    return upstream;
  }

  void cancel(byte[] key) {
    clients.forEach(client -> client.cancel(key));
  }

  private void listen() {
    while (!listener.isClosed()) {
      try {
        accept(listener.accept());
      } catch (IOException | OutOfMemoryError e) {
        if (!listener.isClosed()) {
          // Out of files or of threads, until other clients leave.
          LOG.warning("A client could not be accepted: " + e);
          pause();
        }
      }
    }
  }

  private void accept(Socket socket) throws IOException {
    if (clients.size() >= config.connections() + SPARE_SOCKETS) {
      socket.close();
      return;
    }
    Client client = new Client(this, socket);
    clients.add(client);
    try {
      Alarms.daemon("unknot-pg-requests", () -> serve(client)).start();
    } catch (OutOfMemoryError e) {
      clients.remove(client);
      client.close();
      throw e;
    }
  }

  private void serve(Client client) {
    try {
      client.serve();
    } finally {
      clients.remove(client);
    }
  }

  private static void pause() {
    java.util.concurrent.locks.LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
  }
}

package dev.unknot.serve.postgres;

import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.postgres.wire.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.core.SocketFactoryFactory;
import org.postgresql.jdbc.SslMode;
import org.postgresql.ssl.PGjdbcHostnameVerifier;

/**
 * A served database, and the way there. Of its URL, neither the user nor any credential is used.
 */
final class Upstream {
  final String name;
  final String database;
  final Settings settings;
  private final String host;
  private final int port;
  private final SslMode mode;
  private final @Nullable SSLSocketFactory tls;

  Upstream(DatabaseConfig config) throws ConfigException {
    String key = "database." + config.name() + ".url";
    try {
      Target target =
          new Target(Target.PREFIX + config.url().substring("jdbc:".length()), new Properties());
      Properties url = org.postgresql.Driver.parseURL(target.url(), target.properties());
      if (url == null || url.getProperty("PGHOST", "").contains(",")) {
        throw new ConfigException(key + " must be a valid URL with one host, for pg-port.");
      }
      name = config.name();
      settings = new Settings(target, System.getProperties(), System.getenv());
      host = url.getProperty("PGHOST", "");
      port = Integer.parseInt(url.getProperty("PGPORT", ""));
      database = url.getProperty("PGDBNAME", name);
      mode = SslMode.of(url);
      // A certificate of ours would log every client in.
      PGProperty.SSL_CERT.set(url, "");
      PGProperty.SSL_KEY.set(url, "");
      boolean plain = mode == SslMode.DISABLE || mode == SslMode.ALLOW;
      tls = plain ? null : SocketFactoryFactory.getSslSocketFactory(url);
    } catch (SQLException e) {
      throw new ConfigException(key + ": " + e.getMessage());
    }
  }

  /**
   * Connects a socket, which another thread may close to give up, and gives the one to speak on.
   */
  Socket connect(Socket socket) throws Refusal {
    try {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      socket.connect(new InetSocketAddress(host, port));
      if (tls == null) {
        return socket;
      }
      socket.getOutputStream().write(Startup.tlsRequest());
      if (socket.getInputStream().read() != 'S') {
        if (mode.requireEncryption()) {
          throw new IOException("it does not offer TLS");
        }
        return socket;
      }
      SSLSocket secure = (SSLSocket) tls.createSocket(socket, host, port, true);
      secure.startHandshake();
      if (mode.verifyPeerName()
          && !PGjdbcHostnameVerifier.INSTANCE.verify(host, secure.getSession())) {
        throw new IOException("its certificate is for another host");
      }
      return secure;
    } catch (IOException e) {
      // The state of a database that is starting, on which clients try again.
      throw new Refusal("57P03", "cannot connect to the database: " + e.getMessage());
    }
  }

  /** Returns once the database has taken the request, or has had some seconds to. */
  void cancel(byte[] key) {
    try (Socket socket = new Socket()) {
      Future<?> limit = Alarms.close(socket, Duration.ofSeconds(10));
      Socket speaking = connect(socket);
      speaking.getOutputStream().write(Startup.cancelRequest(key));
      speaking.getInputStream().read();
      limit.cancel(false);
    } catch (IOException ignored) {
      // A cancel request has no reply, and promises nothing.
    }
  }
}

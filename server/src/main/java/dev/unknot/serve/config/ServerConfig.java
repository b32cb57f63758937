package dev.unknot.serve.config;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the server needs to start.
 *
 * @param databases those that have a pool, for Avatica
 * @param users empty if nobody has to log in
 * @param defaultDatabase the one that answers at {@code /}
 */
public record ServerConfig(
    InetAddress host,
    int port,
    @Nullable Tls tls,
    List<DatabaseConfig> databases,
    @Nullable String defaultDatabase,
    Map<String, User> users,
    Limits limits,
    @Nullable PostgresConfig postgres) {

  /** A key store with the server's key and certificate chain. */
  public record Tls(Path keyStore, String password) {
    @Override
    public String toString() {
      return keyStore.toString();
    }
  }
}

package dev.unknot.it.serve;

import dev.unknot.it.Scratch;
import dev.unknot.serve.Server;
import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.ConfigReader;
import dev.unknot.serve.config.PasswordHash;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A server in this JVM, on a free port of the loopback address. */
final class Served extends Endpoint implements AutoCloseable {
  private static final List<Logger> NOISY =
      Stream.of("org.eclipse.jetty", "com.zaxxer.hikari", "org.apache.calcite", "org.mariadb.jdbc")
          .map(Logger::getLogger)
          .toList();

  static final String WRITABLE = "database.db.read-only=false";

  private final Server server;

  private Served(Server server) {
    super(server.uri());
    this.server = server;
  }

  /** Serves the database as {@code db}. Each setting is {@code key=value}. */
  static Served of(Scratch scratch, String... settings) throws ConfigException {
    return of(scratch.url(), settings);
  }

  static Served of(String url, String... settings) throws ConfigException {
    quiet();
    Map<String, String> values = new LinkedHashMap<>();
    values.put("port", "0");
    values.put("database.db.url", url);
    values.put("database.db.pool-size", "2");
    values.put("limit.drain-time", "250ms");
    for (String setting : settings) {
      values.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return new Served(Server.start(ConfigReader.read(values, Path.of(""))));
  }

  int postgresPort() {
    return server.postgres().port();
  }

  static void quiet() {
    NOISY.forEach(log -> log.setLevel(Level.SEVERE));
  }

  static String user(String name, String password) {
    return "user." + name + ".password-hash=" + PasswordHash.of(password, 1000).format();
  }

  @Override
  public void close() {
    server.close();
  }
}

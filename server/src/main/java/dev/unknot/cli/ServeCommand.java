package dev.unknot.cli;

import dev.unknot.sample.Loader;
import dev.unknot.sample.Tpch;
import dev.unknot.serve.Server;
import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.ConfigFile;
import dev.unknot.serve.config.ConfigReader;
import dev.unknot.serve.config.DatabaseConfig;
import dev.unknot.serve.config.PasswordHash;
import dev.unknot.serve.config.PostgresConfig;
import dev.unknot.serve.config.ServerConfig;
import dev.unknot.serve.postgres.PostgresPort;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code unknot serve}. */
@Command(
    name = "serve",
    description = {
      "Serve databases to BI tools over Avatica's protocol, pooled and with the same rewrites.",
      "With --pg-port, also over PostgreSQL's own protocol.",
      "With neither --url nor --config, it serves the demo data."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class ServeCommand implements Callable<Integer> {
  private static final String DEMO_URL = "jdbc:h2:mem:demo";
  private static final double DEMO_SCALE = 0.01;

  /** Held here, because java.util.logging forgets the level of a logger that nobody holds. */
  private static final List<Logger> LIBRARY_LOGS =
      Stream.of("org.eclipse.jetty", "com.zaxxer.hikari", "io.micrometer")
          .map(Logger::getLogger)
          .toList();

  /** It logs the database's messages, which can hold bound values. */
  private static final Logger MARIADB_LOG = Logger.getLogger("org.mariadb.jdbc");

  @Spec private CommandSpec spec;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The database's JDBC URL, plain or with jdbc:unknot: in front.")
  private @Nullable String url;

  @Option(names = "--user", paramLabel = "NAME", description = "The database user.")
  private @Nullable String user;

  @ArgGroup private @Nullable PasswordOptions password;

  @Option(names = "--allow-writes", description = "Let clients write to the database of --url.")
  private boolean allowWrites;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Databases, users, TLS and limits. See config/server.properties.")
  private @Nullable Path configFile;

  @Option(names = "--port", paramLabel = "N", description = "8765 by default; 0 takes a free one.")
  private @Nullable String port;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen; 127.0.0.1 by default. Any other than loopback needs users.")
  private @Nullable String host;

  @Option(
      names = "--pg-port",
      paramLabel = "N",
      description =
          "Speak PostgreSQL's protocol on this port too. Each client logs in to the database as itself, with its own rights.")
  private @Nullable String pgPort;

  @Option(
      names = "--pg-host",
      paramLabel = "ADDRESS",
      description = "Where --pg-port listens; that of --host by default.")
  private @Nullable String pgHost;

  @Option(
      names = "--allow-unauthenticated",
      description = "Listen on another address although there are no users.")
  private boolean allowUnauthenticated;

  @Option(
      names = "--driver",
      paramLabel = "JAR",
      description =
          "A JDBC driver, a library that one needs, or a folder of them. May be repeated.")
  private List<Path> driverJars = new ArrayList<>();

  @Option(
      names = "--hash-password",
      description =
          "Print the hash of a password for the config file, and exit. Asks for it, unless a"
              + " password option says where it is.")
  private boolean hashPassword;

  @Override
  public Integer call() throws CannotStartException, SQLException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    if (hashPassword) {
      String secret = password == null ? PasswordOptions.fromTerminal() : password.read();
      if (secret.isEmpty()) {
        throw new CannotStartException("The password is empty.");
      }
      out.println(PasswordHash.of(secret).format());
      out.flush();
      return ExitCode.OK;
    }
    quietLibraries();
    try {
      ServerConfig config = config();
      DriverJars.register(driverJars);
      Server server = url == null && configFile == null ? startDemo(config) : Server.start(config);
      Runtime.getRuntime().addShutdownHook(new Thread(server::close, "unknot-shutdown"));
      announce(config, server, out);
      server.join();
      return ExitCode.OK;
    } catch (ConfigException problem) {
      String message = String.valueOf(problem.getMessage());
      throw new CannotStartException(
          configFile == null ? asOptions(message) : configFile + ": " + message, problem);
    }
  }

  private ServerConfig config() throws CannotStartException, ConfigException {
    if (url == null && (user != null || password != null || allowWrites)) {
      throw new CannotStartException(
          "--user, the password options and --allow-writes go with --url.");
    }
    Map<String, String> values = new LinkedHashMap<>();
    Path folder = Path.of("");
    if (configFile != null && url != null) {
      throw new CannotStartException("Give either --url or --config.");
    } else if (configFile != null) {
      values.putAll(ConfigFile.parse(TextInput.read(configFile), System.getenv()));
      folder = configFile.resolveSibling("");
    } else if (url != null) {
      values.put("database.default.url", DatabaseUrl.parse(url).plain());
      values.put("database.default.read-only", String.valueOf(!allowWrites));
      putIfGiven(values, "database.default.user", user);
      putIfGiven(values, "database.default.password", password == null ? null : password.read());
    } else {
      values.put("database.demo.url", DEMO_URL);
    }
    putIfGiven(values, "port", port);
    putIfGiven(values, "host", host);
    putIfGiven(values, "pg-port", pgPort);
    putIfGiven(values, "pg-host", pgHost);
    putIfGiven(values, "allow-unauthenticated", allowUnauthenticated ? "true" : null);
    return ConfigReader.read(values, folder);
  }

  private static void putIfGiven(Map<String, String> values, String key, @Nullable String value) {
    if (value != null) {
      values.put(key, value);
    }
  }

  /** Names the options that stood in for keys. */
  private static String asOptions(String message) {
    return message
        .replace("database.default.url", "--url")
        .replace("allow-unauthenticated", "--allow-unauthenticated")
        .replaceFirst("^((?:pg-)?(?:host|port)) ", "--$1 ");
  }

  private Server startDemo(ServerConfig config) throws SQLException, ConfigException {
    spec.commandLine()
        .getErr()
        .println("Generating TPC-H data at scale " + DEMO_SCALE + " in H2...");
    try (Connection loader = DriverManager.getConnection(DEMO_URL + ";DB_CLOSE_ON_EXIT=FALSE")) {
      Loader.load(loader, Tpch.tables(DEMO_SCALE), Loader.Indexes.PRIMARY_KEYS);
      return Server.start(config);
    }
  }

  private void announce(ServerConfig config, Server server, PrintWriter out) {
    URI uri = server.uri();
    PostgresConfig postgres = config.postgres();
    boolean local =
        config.host().isLoopbackAddress()
            && (postgres == null || postgres.host().isLoopbackAddress());
    if (!local && config.tls() == null) {
      spec.commandLine()
          .getErr()
          .println("Warning: without TLS, passwords and data cross the network in the clear.");
    }
    out.println("Listening on " + uri);
    for (DatabaseConfig database : config.databases()) {
      String path = database.name().equals(config.defaultDatabase()) ? "" : "/" + database.name();
      out.printf(
          "  %s (%s): jdbc:avatica:remote:url=%s%s;serialization=protobuf%n",
          database.name(), database.readOnly() ? "read-only" : "writable", uri, path);
    }
    PostgresPort listening = server.postgres();
    if (postgres != null && listening != null) {
      out.printf(
          "  PostgreSQL's protocol (each user's own rights): host=%s port=%d dbname=%s%n",
          postgres.host().getHostAddress(),
          listening.port(),
          String.join("|", listening.databases()));
    }
    out.println("  Status page: " + uri + "/status");
    out.flush();
  }

  private static void quietLibraries() {
    if (System.getProperty("java.util.logging.config.file") == null) {
      LIBRARY_LOGS.forEach(log -> log.setLevel(Level.WARNING));
      MARIADB_LOG.setLevel(Level.OFF);
    }
  }
}

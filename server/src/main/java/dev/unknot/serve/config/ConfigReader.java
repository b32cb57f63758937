package dev.unknot.serve.config;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks settings, from a file or from the command line, and fills in the defaults. */
public final class ConfigReader {
  private static final Pattern URL =
      Pattern.compile("jdbc:(?:unknot:)?+([\\w+.-]+:.*)", Pattern.DOTALL);
  private static final Pattern PRIVATE_DATABASE =
      Pattern.compile("(?is)h2:mem:(;.*)?|sqlite:((file:)?(\\?.*)?|.*(:memory:|mode=memory).*)");

  private final Keys keys;

  private ConfigReader(Keys keys) {
    this.keys = keys;
  }

  /** Reads the settings. A relative path of a key store starts at the folder. */
  public static ServerConfig read(Map<String, String> values, Path folder) throws ConfigException {
    return new ConfigReader(new Keys(values)).server(folder);
  }

  private ServerConfig server(Path folder) throws ConfigException {
    if (!Objects.requireNonNullElse(keys.text("version"), "1").equals("1")) {
      throw Keys.bad("version", "1, the only format that this release reads");
    }
    InetAddress host = host("host", "127.0.0.1");
    int port = keys.number("port", 8765, 0, 65_535);
    boolean waived = keys.flag("allow-unauthenticated", false);
    String defaultDatabase = keys.text("default-database");
    ServerConfig.Tls tls = tls(folder);
    Limits limits = limits();
    Set<String> names = keys.names("database");
    List<DatabaseConfig> databases = new ArrayList<>();
    for (String name : names) {
      databases.add(database(name));
    }
    Map<String, User> users = new LinkedHashMap<>();
    for (String name : keys.names("user")) {
      users.put(name, user(name, names));
    }
    PostgresConfig postgres = postgres(host, databases);
    keys.refuseUnknown("");

    if (databases.isEmpty()) {
      throw new ConfigException("There is no database to serve. Add database.NAME.url.");
    }
    if (defaultDatabase == null && databases.size() == 1) {
      defaultDatabase = databases.get(0).name();
    } else if (defaultDatabase != null && !names.contains(defaultDatabase)) {
      throw Keys.bad("default-database", "one of " + String.join(", ", names));
    }
    if (!host.isLoopbackAddress() && users.isEmpty() && !waived) {
      throw new ConfigException(
          "host is not a loopback address, so clients must log in. Add user.NAME.password-hash to a"
              + " config file, or waive this with allow-unauthenticated.");
    }
    if (postgres != null) {
      databases.removeIf(
          database -> postgres.databases().contains(database) && !hasLogin(database));
    }
    return new ServerConfig(host, port, tls, databases, defaultDatabase, users, limits, postgres);
  }

  private @Nullable PostgresConfig postgres(InetAddress host, List<DatabaseConfig> databases)
      throws ConfigException {
    PostgresConfig postgres =
        new PostgresConfig(
            host("pg-host", host.getHostAddress()),
            keys.number("pg-port", -1, 0, 65_535),
            databases.stream()
                .filter(database -> database.url().startsWith("jdbc:postgresql:"))
                .toList(),
            keys.number("limit.pg-connections", 1000, 1, 100_000),
            keys.size("limit.pg-message-size", "1GB"),
            keys.duration("limit.pg-login-time", "15s"));
    if (postgres.port() < 0 && keys.text("pg-host") != null) {
      throw new ConfigException("pg-host needs pg-port.");
    } else if (postgres.port() >= 0 && postgres.databases().isEmpty()) {
      throw new ConfigException("pg-port needs a database whose URL starts with jdbc:postgresql:.");
    }
    return postgres.port() < 0 ? null : postgres;
  }

  /** A pool needs an account that all clients share, and PostgreSQL's protocol needs none. */
  private static boolean hasLogin(DatabaseConfig database) {
    return database.user() != null || database.url().matches(".*[?&]user=.*");
  }

  private InetAddress host(String key, String otherwise) throws ConfigException {
    try {
      return InetAddress.getByName(Objects.requireNonNullElse(keys.text(key), otherwise));
    } catch (UnknownHostException unknown) {
      throw Keys.bad(key, "an address or a name of this machine");
    }
  }

  private ServerConfig.@Nullable Tls tls(Path folder) throws ConfigException {
    String keyStore = keys.text("tls.keystore");
    String password = keys.text("tls.password");
    keys.refuseUnknown("tls.");
    if (keyStore == null && password == null) {
      return null;
    }
    if (keyStore == null || password == null) {
      throw new ConfigException("tls.keystore and tls.password must be given together.");
    }
    try {
      return new ServerConfig.Tls(folder.resolve(keyStore), password);
    } catch (InvalidPathException invalid) {
      throw Keys.bad("tls.keystore", "a path");
    }
  }

  private Limits limits() throws ConfigException {
    return new Limits(
        // Together these two stay under the three minutes that the stock client waits.
        keys.duration("limit.query-time", "150s"),
        keys.duration("limit.pool-wait", "20s"),
        keys.duration("limit.idle-hold", "5m"),
        keys.duration("limit.idle-connection", "12h"),
        keys.duration("limit.drain-time", "20s"),
        keys.number("limit.frame-rows", 5000, 1, 1_000_000),
        keys.size("limit.frame-size", "512KB"),
        keys.size("limit.request-size", "8MB"),
        keys.size("limit.spool-size", "256MB"),
        keys.number("limit.statements", 500, 1, 1_000_000),
        keys.number("limit.connections", 10_000, 1, 1_000_000));
  }

  private DatabaseConfig database(String name) throws ConfigException {
    String prefix = "database." + name + ".";
    if (!name.matches("[\\w-]{1,64}")) {
      throw Keys.bad("The name in " + prefix + "*", "up to 64 letters, digits, _ and -");
    }
    Matcher url = URL.matcher(Objects.requireNonNullElse(keys.text(prefix + "url"), ""));
    DatabaseConfig database =
        new DatabaseConfig(
            name,
            url.matches() ? "jdbc:" + url.group(1) : "",
            keys.text(prefix + "user"),
            keys.text(prefix + "password"),
            keys.flag(prefix + "read-only", true),
            keys.number(prefix + "pool-size", 10, 1, 500),
            keys.flag(prefix + "streaming", true),
            keys.choice(prefix + "timestamps", DatabaseConfig.Timestamps.TYPED));
    keys.refuseUnknown(prefix);
    if (!url.matches()) {
      throw Keys.bad(prefix + "url", "a JDBC URL, such as jdbc:postgresql://localhost/shop");
    }
    if (PRIVATE_DATABASE.matcher(url.group(1)).matches()) {
      throw Keys.bad(
          prefix + "url", "a database that connections can share: a file, or jdbc:h2:mem:NAME");
    }
    return database;
  }

  private User user(String name, Set<String> databases) throws ConfigException {
    String prefix = "user." + name + ".";
    String hash = Objects.requireNonNullElse(keys.text(prefix + "password-hash"), "");
    String list = keys.text(prefix + "databases");
    boolean readOnly = keys.flag(prefix + "read-only", true);
    // A misspelt key explains a missing hash best.
    if (hash.isEmpty()) {
      keys.refuseUnknown(prefix);
    }
    Set<String> allowed = list == null ? databases : Set.copyOf(List.of(list.split("[,\\s]+", -1)));
    if (!databases.containsAll(allowed)) {
      throw Keys.bad(prefix + "databases", "names among " + String.join(", ", databases));
    }
    PasswordHash password =
        PasswordHash.parse(hash)
            .orElseThrow(
                () ->
                    Keys.bad(
                        prefix + "password-hash", "what 'unknot serve --hash-password' prints"));
    return new User(name, password, allowed, readOnly);
  }
}

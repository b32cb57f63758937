package dev.unknot.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;

/** A database that one test has to itself. Any number of connections can share it. */
public final class Scratch implements AutoCloseable {
  private final Database database;
  private final String name;
  private final String url;
  private final List<Connection> opened = new ArrayList<>();

  private Scratch(Database database, String name, String url) {
    this.database = database;
    this.name = name;
    this.url = url;
  }

  static Scratch create(Database database, String parameters) throws SQLException {
    // Without its query cache, H2 cannot answer a repeated text from the last result.
    return create(database, ";QUERY_CACHE_SIZE=0", parameters);
  }

  static Scratch createOnDefaults(Database database) throws SQLException {
    return create(database, "", "");
  }

  private static Scratch create(Database database, String h2Settings, String parameters)
      throws SQLException {
    String name = "scratch_" + UUID.randomUUID().toString().replace("-", "").substring(0, 16);
    String url =
        switch (database) {
          case H2 -> "jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1" + h2Settings;
          case SQLITE -> "jdbc:sqlite:" + sqliteFile(name, "") + "?synchronous=OFF";
          case POSTGRES, MARIADB, MYSQL -> {
            run(serverUrl(database), "CREATE DATABASE " + name);
            yield serverUrl(database).replaceFirst("/\\w+\\?", "/" + name + "?");
          }
          case SPARK -> {
            run(serverUrl(database), "CREATE DATABASE " + name);
            yield serverUrl(database).replace("/default;", "/" + name + ";");
          }
        };
    String separator = database.separator();
    return new Scratch(database, name, parameters.isEmpty() ? url : url + separator + parameters);
  }

  public Database database() {
    return database;
  }

  public String name() {
    return name;
  }

  /** The URL for the database's own driver. It has parameters, among them any credentials. */
  public String url() {
    return url;
  }

  /** The {@code jdbc:unknot:} URL, with each {@code unknot.key=value} as a parameter. */
  public String unknotUrl(String... settings) {
    StringBuilder swapped = new StringBuilder("jdbc:unknot:" + url.substring("jdbc:".length()));
    for (String setting : settings) {
      swapped.append(database.separator()).append(setting);
    }
    return swapped.toString();
  }

  /** A new connection of the database's own driver. */
  public Connection raw() throws SQLException {
    return track(DriverManager.getConnection(url));
  }

  /** A new connection through Unknot, with each {@code unknot.key=value} as a property. */
  public Connection unknot(String... settings) throws SQLException {
    Properties properties = new Properties();
    for (String setting : settings) {
      String[] keyAndValue = setting.split("=", 2);
      if (keyAndValue.length != 2) {
        throw new IllegalArgumentException("Expected key=value, but got '" + setting + "'");
      }
      properties.setProperty(keyAndValue[0], keyAndValue[1]);
    }
    return track(DriverManager.getConnection(unknotUrl(), properties));
  }

  /** A new connection that applies every valid rewrite, and throws instead of falling back. */
  public Connection forced() throws SQLException {
    return unknot("unknot.mode=always", "unknot.fallback=false");
  }

  /** Runs statements on a raw connection of their own. */
  public void execute(String... statements) throws SQLException {
    run(url, statements);
  }

  /** Closes the connections that it gave out, and drops the database. */
  @Override
  public synchronized void close() throws SQLException {
    for (Connection connection : opened) {
      connection.close();
    }
    opened.clear();
    switch (database) {
      case H2 -> run(url, "SHUTDOWN");
      case SQLITE -> deleteSqliteFiles();
      case POSTGRES ->
          // Version 12 has no WITH (FORCE).
          run(
              serverUrl(database),
              "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '"
                  + name
                  + "'",
              "DROP DATABASE IF EXISTS " + name);
      case SPARK -> run(serverUrl(database), "DROP DATABASE IF EXISTS " + name + " CASCADE");
      case MARIADB, MYSQL ->
          // A transaction that a test left open should fail the drop, not hold it up for ever.
          run(serverUrl(database), "SET lock_wait_timeout = 30", "DROP DATABASE IF EXISTS " + name);
    }
  }

  private synchronized Connection track(Connection connection) {
    opened.add(connection);
    return connection;
  }

  private void deleteSqliteFiles() {
    try {
      for (String suffix : List.of("", "-journal", "-wal", "-shm")) {
        Files.deleteIfExists(sqliteFile(name, suffix));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path sqliteFile(String name, String suffix) {
    return Path.of(System.getProperty("java.io.tmpdir"), "unknot-" + name + ".db" + suffix);
  }

  private static String serverUrl(Database database) throws SQLException {
    return Servers.url(database)
        .orElseThrow(
            () ->
                new SQLException(
                    database.id()
                        + " is not running; run it-tests/databases.sh start "
                        + database.id()));
  }

  private static void run(String url, String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}

package dev.unknot.it;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the servers that {@code it-tests/databases.sh} started. */
public final class Servers {
  private static final Map<Database, Optional<String>> URLS = new ConcurrentHashMap<>();

  private Servers() {}

  /** The administrator's URL, with credentials; empty if the server is not running. */
  public static Optional<String> url(Database database) {
    return URLS.computeIfAbsent(database, key -> listedUrl(key).filter(url -> answers(key, url)));
  }

  private static Optional<String> listedUrl(Database database) {
    Path file = stateDirectory().resolve("urls.properties");
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try (Reader reader = Files.newBufferedReader(file)) {
      Properties urls = new Properties();
      urls.load(reader);
      return Optional.ofNullable(urls.getProperty(database.id()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The list of URLs outlives servers that a restart of the machine ended. */
  private static boolean answers(Database database, String url) {
    try {
      if (database == Database.SPARK) {
        HiveDriver.register();
      }
      DriverManager.getConnection(url).close();
      return true;
    } catch (SQLException e) {
      System.err.println(database.id() + " is listed but does not answer: " + e.getMessage());
      return false;
    }
  }

  private static Path stateDirectory() {
    String name = "unknot-test-databases-" + System.getProperty("user.name");
    return Path.of(variable("TEST_DATABASES_DIR", variable("TMPDIR", "/tmp") + "/" + name));
  }

  static String variable(String name, String otherwise) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? otherwise : value;
  }
}

package dev.unknot.it;

import dev.unknot.cli.VisibleDriver;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Hive's JDBC driver from Spark's own jars, in a class loader that keeps them from other tests. */
public final class HiveDriver {
  private static boolean registered;

  private HiveDriver() {}

  /** The folder of Spark's jars. The driver rebuilds the server's exceptions from any of them. */
  public static Path jars() {
    String cache = Servers.variable("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    return Path.of(Servers.variable("TEST_SPARK_HOME", cache + "/unknot/spark/pyspark"), "jars");
  }

  static synchronized void register() throws SQLException {
    if (registered) {
      return;
    }
    try (Stream<Path> files = Files.list(jars())) {
      List<URL> urls = new ArrayList<>();
      for (Path jar : files.filter(Files::isRegularFile).sorted().toList()) {
        urls.add(jar.toUri().toURL());
      }
      ClassLoader loader =
          new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
      Class<?> type = loader.loadClass("org.apache.hive.jdbc.HiveDriver");
      DriverManager.registerDriver(new VisibleDriver((Driver) type.getConstructor().newInstance()));
      registered = true;
    } catch (IOException | ReflectiveOperationException e) {
      throw new SQLException(
          "Hive's driver is missing; run it-tests/databases.sh install-spark", e);
    }
  }
}

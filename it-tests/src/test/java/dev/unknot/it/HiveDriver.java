package dev.unknot.it;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Hive's JDBC driver from Spark's own jars, in a class loader that keeps them from other tests.
 * {@link DriverManager} hands out only drivers that its caller can see, hence this stand-in.
 */
public final class HiveDriver implements Driver {
  private static boolean registered;

  private final Driver hive;

  private HiveDriver(Driver hive) {
    this.hive = hive;
  }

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
      DriverManager.registerDriver(new HiveDriver((Driver) type.getConstructor().newInstance()));
      registered = true;
    } catch (IOException | ReflectiveOperationException e) {
      throw new SQLException(
          "Hive's driver is missing; run it-tests/databases.sh install-spark", e);
    }
  }

  @Override
  public Connection connect(String url, Properties info) throws SQLException {
    return hive.connect(url, info);
  }

  @Override
  public boolean acceptsURL(String url) throws SQLException {
    return hive.acceptsURL(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) throws SQLException {
    return hive.getPropertyInfo(url, info);
  }

  @Override
  public int getMajorVersion() {
    return hive.getMajorVersion();
  }

  @Override
  public int getMinorVersion() {
    return hive.getMinorVersion();
  }

  @Override
  public boolean jdbcCompliant() {
    return hive.jdbcCompliant();
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return hive.getParentLogger();
  }
}

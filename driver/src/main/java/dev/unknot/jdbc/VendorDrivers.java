package dev.unknot.jdbc;

import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the database's own driver, also where DriverManager hides it because another class loader
 * has it. Nothing of an application's loader is kept, so that it can be undeployed.
 */
final class VendorDrivers {
  private static final Map<String, String> ARTIFACTS =
      Map.of(
          "h2", "com.h2database:h2",
          "postgresql", "org.postgresql:postgresql",
          "mysql", "com.mysql:mysql-connector-j",
          "mariadb", "org.mariadb.jdbc:mariadb-java-client",
          "sqlite", "org.xerial:sqlite-jdbc",
          "hive2", "org.apache.hive:hive-jdbc");

  /** A class path that cannot be listed fails at every step, without ever coming to its end. */
  private static final int MOST_FAILURES = 100;

  /** A jar is loaded once, since a driver keeps its embedded databases in static fields. */
  private static final Map<Path, ClassLoader> NAMED_JARS = new ConcurrentHashMap<>();

  private final Target target;
  private final List<Throwable> failures = new ArrayList<>();

  private VendorDrivers(Target target) {
    this.target = target;
  }

  static Driver find(Target target, Settings settings) throws SQLException {
    try {
      return DriverManager.getDriver(target.url());
    } catch (SQLException notRegistered) {
      return new VendorDrivers(target).search(settings.vendorJar());
    }
  }

  static SQLException missing(Target target) {
    return refusal(
        ("No JDBC driver accepts this jdbc:%s: URL. Unknot needs the database's own driver: put %s"
                + " on the class path or, if it is there, check the URL. In a tool that loads each"
                + " jar by itself, name the driver's jar in unknot.vendor.jar.")
            .formatted(target.subprotocol(), ARTIFACTS.getOrDefault(target.subprotocol(), "it")));
  }

  private Driver search(@Nullable String jarName) throws SQLException {
    for (ClassLoader loader : loadersInReach()) {
      Driver driver = offeredBy(loader);
      if (driver != null) {
        return driver;
      }
    }
    Driver named = jarName == null ? null : offeredBy(loaderOfNeighbour(jarName));
    if (named != null) {
      return named;
    }
    SQLException missing = missing(target);
    failures.forEach(missing::addSuppressed);
    throw missing;
  }

  /** Ours comes first, as DriverManager will offer its drivers from then on. */
  private static Set<@Nullable ClassLoader> loadersInReach() {
    Set<@Nullable ClassLoader> loaders = new LinkedHashSet<>();
    loaders.add(VendorDrivers.class.getClassLoader());
    loaders.add(Thread.currentThread().getContextClassLoader());
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .forEach(frame -> loaders.add(frame.getDeclaringClass().getClassLoader()));
    return loaders;
  }

  private @Nullable Driver offeredBy(@Nullable ClassLoader loader) {
    Iterator<Driver> drivers = ServiceLoader.load(Driver.class, loader).iterator();
    while (failures.size() < MOST_FAILURES) {
      try {
        if (!drivers.hasNext()) {
          break;
        }
        Driver driver = drivers.next();
        if (driver.acceptsURL(target.url())) {
          return driver;
        }
      } catch (ServiceConfigurationError | LinkageError | SQLException e) {
        // One broken driver must not hide the others.
        failures.add(e);
      }
    }
    return null;
  }

  private static ClassLoader loaderOfNeighbour(String jarName) throws SQLException {
    CodeSource ours = VendorDrivers.class.getProtectionDomain().getCodeSource();
    URL location = ours == null ? null : ours.getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      throw refusal("unknot.vendor.jar needs Unknot's own jar to be a file in a folder.");
    }
    try {
      Path jar = Path.of(location.toURI()).resolveSibling(jarName);
      if (!Files.isRegularFile(jar)) {
        throw refusal("unknot.vendor.jar names " + jar + ", which is no file.");
      }
      URL[] urls = {jar.toUri().toURL()};
      return NAMED_JARS.computeIfAbsent(
          jar, key -> new URLClassLoader(urls, VendorDrivers.class.getClassLoader()));
    } catch (URISyntaxException | IOException | IllegalArgumentException e) {
      throw refusal("The jar that unknot.vendor.jar names cannot be found: " + e);
    }
  }

  private static SQLException refusal(String message) {
    return new SQLNonTransientConnectionException(message, "08001");
  }
}

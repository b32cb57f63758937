package dev.unknot.cli;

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
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Makes the drivers in the user's jars available, ahead of the built-in ones. */
final class DriverJars {
  private DriverJars() {}

  static void register(List<Path> jars) throws CannotStartException {
    if (jars.isEmpty()) {
      return;
    }
    try {
      List<Driver> builtIn = DriverManager.drivers().toList();
      List<Driver> added = load(jars);
      if (added.isEmpty()) {
        throw new CannotStartException("No JDBC driver found in " + jars);
      }
      for (Driver driver : added) {
        DriverManager.registerDriver(new VisibleDriver(driver));
      }
      // DriverManager asks in order of registration.
      for (Driver driver : builtIn) {
        DriverManager.deregisterDriver(driver);
        DriverManager.registerDriver(driver);
      }
    } catch (IOException | SQLException | ServiceConfigurationError | LinkageError failure) {
      throw new CannotStartException("Cannot load a driver from " + jars + ": " + failure, failure);
    }
  }

  private static List<Driver> load(List<Path> jars) throws CannotStartException, IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      for (Path file : filesOf(jar)) {
        urls.add(file.toUri().toURL());
      }
    }
    // Not our own loader as the parent: it would hide another version of a built-in driver.
    ClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    return ServiceLoader.load(Driver.class, loader).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }

  private static List<Path> filesOf(Path given) throws CannotStartException, IOException {
    if (Files.isRegularFile(given)) {
      return List.of(given);
    } else if (!Files.isDirectory(given)) {
      throw new CannotStartException("No such driver jar: " + given);
    }
    try (Stream<Path> files = Files.list(given)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}

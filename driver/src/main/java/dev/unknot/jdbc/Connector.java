package dev.unknot.jdbc;

import dev.unknot.jdbc.route.Router;
import dev.unknot.jdbc.settings.Settings;
import dev.unknot.jdbc.settings.Target;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Opens a connection through the database's own driver, and wraps it. */
public final class Connector {
  private static final Map<String, String> DRIVER_ARTIFACTS =
      Map.of(
          "h2", "com.h2database:h2",
          "postgresql", "org.postgresql:postgresql",
          "mysql", "com.mysql:mysql-connector-j",
          "mariadb", "org.mariadb.jdbc:mariadb-java-client",
          "sqlite", "org.xerial:sqlite-jdbc");

  private Connector() {}

  public static boolean accepts(String url) {
    return url.regionMatches(true, 0, Target.PREFIX, 0, Target.PREFIX.length());
  }

  public static Connection connect(String url, Properties info) throws SQLException {
    Target target = new Target(url, info);
    Settings settings = settings(target);
    // Some drivers add to the properties that they are given.
    String database = DatabaseIds.of(target.url(), target.properties());
    Connection raw = driver(target).connect(target.url(), target.properties());
    if (raw == null) {
      throw noDriver(target);
    }
    try {
      return new ProxyConnection(raw, Router.open(raw, database, settings));
    } catch (SQLException | RuntimeException e) {
      try {
        raw.close();
      } catch (SQLException closing) {
        e.addSuppressed(closing);
      }
      throw e;
    }
  }

  /** Our settings, then those of the database's driver. */
  public static DriverPropertyInfo[] propertyInfo(String url, Properties info) throws SQLException {
    Target target = new Target(url, info);
    List<DriverPropertyInfo> all = new ArrayList<>(settings(target).propertyInfo());
    DriverPropertyInfo[] theirs = driver(target).getPropertyInfo(target.url(), target.properties());
    if (theirs != null) {
      all.addAll(Arrays.asList(theirs));
    }
    return all.toArray(new DriverPropertyInfo[0]);
  }

  private static Settings settings(Target target) throws SQLException {
    return new Settings(target, System.getProperties(), System.getenv());
  }

  private static Driver driver(Target target) throws SQLException {
    try {
      return DriverManager.getDriver(target.url());
    } catch (SQLException e) {
      SQLException missing = noDriver(target);
      missing.initCause(e);
      throw missing;
    }
  }

  private static SQLException noDriver(Target target) {
    return new SQLNonTransientConnectionException(
        ("No JDBC driver accepts this jdbc:%s: URL. Unknot needs the database's own driver: put %s"
                + " on the class path or, if it is there, check the URL.")
            .formatted(
                target.subprotocol(), DRIVER_ARTIFACTS.getOrDefault(target.subprotocol(), "it")),
        "08001");
  }
}

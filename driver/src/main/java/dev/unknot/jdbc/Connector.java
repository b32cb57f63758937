package dev.unknot.jdbc;

import dev.unknot.jdbc.shadow.Watching;
import dev.unknot.run.Activity;
import dev.unknot.run.Memory;
import dev.unknot.run.Preload;
import dev.unknot.run.Runner;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** Opens a connection through the database's own driver, and wraps it. */
public final class Connector {
  /** That of the driver, of which a class loader has one. */
  private static final Memory MEMORY = new Memory();

  private Connector() {}

  public static boolean accepts(String url) {
    return url.regionMatches(true, 0, Target.PREFIX, 0, Target.PREFIX.length());
  }

  public static Connection connect(String url, Properties info) throws SQLException {
    Target target = new Target(url, info);
    Settings settings = settings(target);
    Watching.check(settings);
    Preload.start(settings);
    // Some drivers add to the properties that they are given.
    String database = DatabaseIds.of(target.url(), target.properties());
    Connection raw =
        VendorDrivers.find(target, settings).connect(target.url(), target.properties());
    if (raw == null) {
      throw VendorDrivers.missing(target);
    }
    try {
      Activity activity = new Activity(MEMORY);
      Runner.Opened opened = Runner.open(raw, database, settings, MEMORY, activity);
      Connection proxy = new ProxyConnection(raw, activity, () -> opened);
      return Watching.wrap(proxy, settings, database, target, Connector::connect);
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
    Settings settings = settings(target);
    List<DriverPropertyInfo> all = new ArrayList<>(settings.propertyInfo());
    DriverPropertyInfo[] theirs =
        VendorDrivers.find(target, settings).getPropertyInfo(target.url(), target.properties());
    if (theirs != null) {
      all.addAll(Arrays.asList(theirs));
    }
    return all.toArray(new DriverPropertyInfo[0]);
  }

  private static Settings settings(Target target) throws SQLException {
    return new Settings(target, System.getProperties(), System.getenv());
  }
}

package dev.unknot.jdbc;

import dev.unknot.jdbc.shadow.Watching;
import dev.unknot.run.Activity;
import dev.unknot.run.Memory;
import dev.unknot.run.Runner;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Properties;
import javax.sql.XAConnection;

/** Wraps the connections of one data source. */
public final class SourceConnections {
  private final String source = DatabaseIds.fresh();
  private final Memory memory = new Memory();
  private final Settings settings;

  public SourceConnections(Properties given) throws SQLException {
    settings = new Settings(Target.ofSettings(given), System.getProperties(), System.getenv());
    Watching.check(settings);
  }

  /**
   * Asks the connection nothing yet: a lazy one picks its database at the first call that needs
   * one, by what the caller has set until then.
   */
  public Connection wrap(Connection raw) throws SQLException {
    Activity activity = new Activity(memory);
    return Watching.wrap(new ProxyConnection(raw, activity, () -> open(raw, activity)), settings);
  }

  public XAConnection wrap(XAConnection raw) {
    return new ProxyXAConnection(raw, this);
  }

  private Runner.Opened open(Connection raw, Activity activity) throws SQLException {
    if (isOurs(raw)) {
      return Runner.Opened.passing("the wrapped data source already goes through Unknot");
    }
    // One source may route to several databases.
    return Runner.open(raw, database(raw), settings, memory, activity);
  }

  private String database(Connection raw) throws SQLException {
    DatabaseMetaData metaData = raw.getMetaData();
    try {
      return DatabaseIds.of(String.valueOf(metaData.getURL()), source);
    } catch (SQLException unsupported) {
      // Hive's driver. All that is shared is checked against the catalogue before it is used.
      return source;
    }
  }

  private static boolean isOurs(Connection raw) throws SQLException {
    try {
      return raw.isWrapperFor(ProxyConnection.class);
    } catch (SQLException e) {
      // Hive's driver does not support the question. A closed connection fails at the next one.
      raw.getMetaData();
      return false;
    }
  }
}

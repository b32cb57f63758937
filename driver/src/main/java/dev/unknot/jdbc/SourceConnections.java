package dev.unknot.jdbc;

import dev.unknot.jdbc.route.Router;
import dev.unknot.jdbc.settings.Settings;
import dev.unknot.jdbc.settings.Target;
import dev.unknot.jdbc.shadow.Watching;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import javax.sql.XAConnection;

/** Wraps the connections of one data source. */
public final class SourceConnections {
  private final String source = DatabaseIds.fresh();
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
    return Watching.wrap(new ProxyConnection(raw, () -> router(raw)), settings);
  }

  public XAConnection wrap(XAConnection raw) {
    return new ProxyXAConnection(raw, this);
  }

  private Router router(Connection raw) throws SQLException {
    if (raw.isWrapperFor(ProxyConnection.class)) {
      return new Router.Passing("the wrapped data source already goes through Unknot");
    }
    // One source may route to several databases.
    String database = DatabaseIds.of(String.valueOf(raw.getMetaData().getURL()), source);
    return Router.open(raw, database, settings);
  }
}

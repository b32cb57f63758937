package dev.unknot;

import dev.unknot.jdbc.Connector;
import dev.unknot.jdbc.Undeploy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC driver for {@code jdbc:unknot:} URLs. It connects through the database's own driver,
 * which must be on the class path, and sends faster SQL with the same answer where it can.
 *
 * <p>This class is public API.
 */
public final class UnknotDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new UnknotDriver(), Undeploy::release);
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** For {@link java.util.ServiceLoader}, and tools that create a driver by its class name. */
  public UnknotDriver() {}

  /** Has the driver registered, so that a server which deregisters it also releases the rest. */
  static void ensureRegistered() {
    // Calling any static method runs the initializer above.
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw new SQLException("The URL is null.", "08001");
    }
    return Connector.accepts(url);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    return acceptsURL(url) ? Connector.connect(url, info == null ? new Properties() : info) : null;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info)
      throws SQLException {
    return acceptsURL(url)
        ? Connector.propertyInfo(url, info == null ? new Properties() : info)
        : new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 1;
  }

  /** False, because compliance depends on the driver underneath. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("dev.unknot");
  }
}

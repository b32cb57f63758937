package dev.unknot;

import dev.unknot.jdbc.Connector;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Unknot under the database's own URL, for tools that choose their dialect by the URL and take the
 * name of a driver class.
 *
 * <p>It serves only those who hold an instance. It does not register with {@link DriverManager},
 * and gives it no connection even if a tool has registered it, so it takes over no other
 * connection.
 *
 * <p>This class is public API.
 */
public final class PlainUrlDriver implements Driver {
  private static final String JDBC = "jdbc:";

  /** Enough to see past the shims in which tools register a driver. */
  private static final int NEAR_FRAMES = 10;

  private final UnknotDriver driver = new UnknotDriver();

  /** For tools, which create a driver by its class name. */
  public PlainUrlDriver() {}

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    return driver.acceptsURL(swapped(url)) && !isAskedByDriverManager();
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    return acceptsURL(url) ? driver.connect(swapped(url), info) : null;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info)
      throws SQLException {
    return driver.getPropertyInfo(swapped(url), info);
  }

  private static String swapped(@Nullable String url) throws SQLException {
    if (url == null) {
      throw new SQLException("The URL is null.", "08001");
    }
    boolean plain = url.regionMatches(true, 0, JDBC, 0, JDBC.length()) && !Connector.accepts(url);
    return plain ? Target.PREFIX.concat(url.substring(JDBC.length())) : url;
  }

  private static boolean isAskedByDriverManager() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(NEAR_FRAMES)
                    .anyMatch(frame -> frame.getClassName().equals(DriverManager.class.getName())));
  }

  @Override
  public int getMajorVersion() {
    return driver.getMajorVersion();
  }

  @Override
  public int getMinorVersion() {
    return driver.getMinorVersion();
  }

  @Override
  public boolean jdbcCompliant() {
    return driver.jdbcCompliant();
  }

  @Override
  public Logger getParentLogger() {
    return driver.getParentLogger();
  }
}

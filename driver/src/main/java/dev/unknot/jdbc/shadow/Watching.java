package dev.unknot.jdbc.shadow;

import dev.unknot.check.shadow.Observer;
import dev.unknot.check.shadow.SideDoor;
import dev.unknot.jdbc.forward.Forwarding;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Puts a connection under watch if its settings ask for that. Otherwise it costs nothing. */
public final class Watching {
  private Watching() {}

  /** Opens a connection through Unknot. */
  @FunctionalInterface
  public interface Opener {
    Connection open(String swappedUrl, Properties properties) throws SQLException;
  }

  /**
   * For a connection that was opened by its URL.
   *
   * @param database equal for connections to one database as one user
   */
  public static Connection wrap(
      Connection connection, Settings settings, String database, Target target, Opener opener)
      throws SQLException {
    if (!isWanted(settings)) {
      return connection;
    }
    SideDoor.Opener side =
        new SideDoor.Opener() {
          @Override
          public Connection open(String swappedUrl, Properties properties) throws SQLException {
            return opener.open(swappedUrl, properties);
          }

          @Override
          public Connection behind(Connection swapped) throws SQLException {
            return (Connection) Forwarding.behind(swapped);
          }
        };
    return watched(
        connection,
        Observer.of(connection, settings, database, new SideDoor(target, settings, side)));
  }

  /** Refuses a bad capture file before any connection is taken. */
  public static void check(Settings settings) throws SQLException {
    if (isWanted(settings)) {
      Observer.check(settings);
    }
  }

  /** For a connection of a data source. */
  public static Connection wrap(Connection connection, Settings settings) throws SQLException {
    return isWanted(settings)
        ? watched(connection, Observer.of(connection, settings, "", null))
        : connection;
  }

  private static boolean isWanted(Settings settings) {
    return settings.mode() == Mode.SHADOW || !settings.capture().isEmpty();
  }

  private static Connection watched(Connection connection, @Nullable Observer observer) {
    return observer == null ? connection : new WatchedConnection(connection, observer).proxy();
  }
}

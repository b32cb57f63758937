package dev.unknot.jdbc.shadow;

import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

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
    if (settings.mode() != Mode.SHADOW) {
      return wrap(connection, settings);
    }
    SideDoor door = new SideDoor(target, settings, opener);
    if (!door.exists()) {
      ShadowLog.once(
          "Shadow mode compares nothing: no second connection can safely read this in-memory or"
              + " shared-cache database.");
      return capturing(connection, settings);
    }
    Shadow shadow = Shadow.of(database + " " + settings.signature());
    return new WatchedConnection(connection, settings, shadow, door).proxy();
  }

  /** Refuses a bad capture file before any connection is taken. */
  public static void check(Settings settings) throws SQLException {
    if (!settings.capture().isEmpty()) {
      try {
        Capture.of(settings.capture());
      } catch (SQLException e) {
        settings.rejectCapture(e);
      }
    }
  }

  /** For a connection of a data source, whose pool is not ours to borrow from. */
  public static Connection wrap(Connection connection, Settings settings) throws SQLException {
    if (settings.mode() == Mode.SHADOW) {
      ShadowLog.once(
          "Shadow mode compares nothing behind a wrapped data source: it needs a jdbc:unknot: URL"
              + " to open a connection of its own.");
    }
    return capturing(connection, settings);
  }

  private static Connection capturing(Connection connection, Settings settings)
      throws SQLException {
    return settings.capture().isEmpty()
        ? connection
        : new WatchedConnection(connection, settings, null, null).proxy();
  }
}

package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.dialect.Lexicon;
import dev.unknot.guard.SessionSetting;
import dev.unknot.jdbc.forward.Forwarding;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The read-only session on one database, opened again if a statement has cost the connection. */
final class Sessions implements AutoCloseable {
  private static final int VALIDATION_SECONDS = 5;

  private final ConnectionOptions database;
  private final Duration timeout;
  private final BooleanSupplier stopped;
  private @Nullable ReadSession session;
  private List<SessionSetting> applied = List.of();

  Sessions(ConnectionOptions database, Duration timeout, BooleanSupplier stopped) {
    this.database = database;
    this.timeout = timeout;
    this.stopped = stopped;
  }

  /** A session as the URL gives it. */
  ReadSession plain() throws CannotStartException, SQLException {
    return after(List.of());
  }

  /**
   * A session that has been given these settings, and no others.
   *
   * @throws SQLException if the database refuses one of them
   */
  ReadSession after(List<SessionSetting> settings) throws CannotStartException, SQLException {
    if (session != null && applied.equals(settings) && session.raw().isValid(VALIDATION_SECONDS)) {
      return session;
    }
    Connection connection = connect();
    apply(settings, connection);
    ReadSession opened;
    try {
      // After the settings, so that none can undo its guard.
      opened = reading(connection, timeout, stopped);
    } catch (SQLException e) {
      throw new CannotStartException("Cannot open a read-only session: " + e.getMessage(), e);
    }
    // Only now, or a database in memory would be gone.
    close();
    session = opened;
    applied = settings;
    return opened;
  }

  /** A new connection through Unknot that may write, for the caller to close. */
  Connection writable(List<SessionSetting> settings) throws CannotStartException, SQLException {
    Connection connection = connect();
    apply(settings, connection);
    return connection;
  }

  private static void apply(List<SessionSetting> settings, Connection connection)
      throws SQLException {
    for (SessionSetting setting : settings) {
      try (Statement statement = connection.createStatement()) {
        // The one before may have changed where quotes end.
        if (SessionSetting.of(Lexicon.of(connection), setting.sql()).isEmpty()) {
          throw new SQLException("it can be read in two ways");
        }
        statement.execute(setting.sql());
      } catch (SQLException e) {
        connection.close();
        throw new SQLException(
            "it follows " + setting.sql() + ", which failed: " + e.getMessage(), e);
      }
    }
  }

  /** An application's settings may have come along. Its restraints are not for a comparison. */
  private Connection connect() throws CannotStartException {
    DatabaseUrl given = database.url();
    String address =
        given
            .address()
            .replaceAll("(?i)unknot\\.mode=(shadow|approved)", "unknot.mode=auto")
            .replaceAll("(?i)(unknot\\.(capture|control))=[^&;]*", "$1=")
            .replaceAll("(?i)unknot\\.fallback=true", "unknot.fallback=false");
    DatabaseUrl url = new DatabaseUrl(given.scheme(), address);
    Properties properties = ReadSession.properties(url.plain());
    properties.setProperty("unknot.control", "");
    try {
      Settings settings =
          new Settings(
              new Target(url.swapped(), properties), System.getProperties(), System.getenv());
      String fault = settings.fault();
      if (fault != null) {
        // With Unknot off, the report would call every statement unchanged.
        throw new CannotStartException(fault);
      } else if (settings.mode() == Mode.SHADOW || settings.mode() == Mode.APPROVED) {
        properties.setProperty("unknot.mode", "auto");
      }
    } catch (SQLException e) {
      throw new CannotStartException("Cannot connect: " + e.getMessage(), e);
    }
    return database.at(url.plain()).connect(properties);
  }

  @Override
  public void close() {
    try {
      if (session != null) {
        session.close();
      }
    } catch (SQLException ignored) {
      // The connection is lost already, and it had nothing to keep.
    }
    session = null;
  }

  /** Takes over a new connection through Unknot. */
  static ReadSession reading(Connection swapped, Duration timeout, BooleanSupplier stopped)
      throws SQLException {
    return new ReadSession(swapped, (Connection) Forwarding.behind(swapped), timeout, stopped);
  }
}

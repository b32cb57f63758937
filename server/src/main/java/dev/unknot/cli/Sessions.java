package dev.unknot.cli;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.jdbc.forward.Forwarding;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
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

  Sessions(ConnectionOptions database, Duration timeout, BooleanSupplier stopped) {
    this.database = database;
    this.timeout = timeout;
    this.stopped = stopped;
  }

  ReadSession current() throws CannotStartException {
    try {
      if (session == null || !session.raw().isValid(VALIDATION_SECONDS)) {
        close();
        session = reading(connect(), timeout, stopped);
      }
      return session;
    } catch (SQLException e) {
      throw new CannotStartException("Cannot open a read-only session: " + e.getMessage(), e);
    }
  }

  /** An application's shadow settings may have come along. They mean "compare" here. */
  private Connection connect() throws CannotStartException, SQLException {
    DatabaseUrl given = database.url();
    String address =
        given
            .address()
            .replaceAll("(?i)unknot\\.mode=shadow", "unknot.mode=auto")
            .replaceAll("(?i)unknot\\.capture=[^&;]*", "unknot.capture=")
            .replaceAll("(?i)unknot\\.fallback=true", "unknot.fallback=false");
    DatabaseUrl url = new DatabaseUrl(given.scheme(), address);
    Properties properties = ReadSession.properties(url.plain());
    Target target = new Target(url.swapped(), properties);
    if (new Settings(target, System.getProperties(), System.getenv()).mode() == Mode.SHADOW) {
      properties.setProperty("unknot.mode", "auto");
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

package dev.unknot.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The databases that have a dialect. */
public final class Engines {
  private Engines() {}

  /** The values that {@code unknot.dialect} accepts. */
  public static List<String> names() {
    return List.of("h2", "postgres", "mysql", "mariadb", "sqlite");
  }

  /**
   * The engine for a connection of the database's own driver; empty if it has no dialect.
   *
   * @param database equal for connections that may share a catalogue cache
   * @param named the dialect that the user named, if any
   */
  public static Optional<Engine> open(Connection raw, String database, @Nullable String named)
      throws SQLException {
    return Optional.empty();
  }
}

package dev.unknot.run;

import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Tells one connection's statements what to send. */
public sealed interface Router permits Router.Passing, RewritingRouter {
  /**
   * The router for a connection of the database's own driver.
   *
   * @param database equal for connections that may share plans
   */
  static Router open(Connection raw, String database, Settings settings) throws SQLException {
    if (settings.mode() == Mode.OFF) {
      return new Passing(
          settings.fault() == null
              ? "unknot.mode is off"
              : "a setting is at fault: " + settings.fault());
    }
    Rehearsal.start(settings);
    settings.unusableRules().forEach(Log::unusableRule);
    if (settings.mode() == Mode.SHADOW) {
      return new Passing("unknot.mode is shadow, which answers from the original");
    }
    try {
      Optional<Engine> engine = Engines.open(raw, database, settings.dialect());
      return engine.isPresent()
          ? new RewritingRouter(raw, engine.get(), database, settings)
          : new Passing("there is no dialect for this database or version; see unknot.dialect");
    } catch (SQLException e) {
      if (!settings.fallback() || raw.isClosed()) {
        throw e;
      }
      Log.unrecognised(e);
      return new Passing("the database could not be recognised: " + e.getMessage());
    }
  }

  /** What would be sent for the query, and why. It is not run. */
  Explanation explain(Query query) throws SQLException;

  /** Called before the connection closes or goes back to its pool, perhaps more than once. */
  default void close() {}

  /** Lets every statement pass unchanged. */
  record Passing(String reason) implements Router {
    @Override
    public Explanation explain(Query query) {
      return Explanation.unchanged(query.sql(), reason, "");
    }
  }
}

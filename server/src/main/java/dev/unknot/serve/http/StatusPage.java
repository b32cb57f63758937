package dev.unknot.serve.http;

import dev.unknot.serve.config.User;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.session.Sessions;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The status page. */
final class StatusPage {
  private StatusPage() {}

  static String render(Collection<DatabasePool> databases, Sessions sessions, @Nullable User user) {
    StringBuilder html = new StringBuilder("<!doctype html><title>Unknot</title><ul>");
    for (DatabasePool database : databases) {
      if (user == null || user.databases().contains(database.config().name())) {
        html.append(
            "<li>"
                + database.config().name()
                + ": "
                + sessions.countOn(database)
                + " clients, "
                + database.state());
      }
    }
    return html + "</ul>";
  }
}

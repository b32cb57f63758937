package dev.unknot.jdbc.shadow;

import dev.unknot.jdbc.answer.ReadSession;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;

/** The way to a second connection to the application's database, in {@code auto} mode. */
final class SideDoor {
  private final Target target;
  private final Settings settings;
  private final Watching.Opener opener;

  SideDoor(Target target, Settings settings, Watching.Opener opener) {
    this.target = target;
    this.settings = settings;
    this.opener = opener;
  }

  /** With SQLite's shared cache, a reader makes a writer fail at once. */
  boolean exists() {
    String url = target.url().toLowerCase(Locale.ROOT);
    return !url.matches("(?s)jdbc:h2:mem:(;.*)?")
        && !url.matches(
            "(?s)jdbc:sqlite:((file:)?(\\?.*)?|.*(:memory:|mode=memory|cache=shared).*)");
  }

  Connection open() throws SQLException {
    String url = target.url();
    Properties properties = new Properties();
    properties.putAll(target.properties());
    if (target.subprotocol().equals("h2")) {
      // H2 would run the INIT script again, and make an empty database in place of a closed one.
      url = url.replaceAll("(?is);\\s*+(INIT|IFEXISTS)=(\\\\.|[^;\\\\])*+", "");
      properties.keySet().removeIf(key -> key.toString().matches("(?i)INIT|IFEXISTS"));
      properties.setProperty("IFEXISTS", "TRUE");
    } else if (target.subprotocol().equals("sqlite")) {
      // The application may begin its transactions by taking the write lock.
      url = url.replaceAll("(?i)transaction_mode=\\w+", "transaction_mode=DEFERRED");
      properties.remove("transaction_mode");
    }
    settings.propertyInfo().forEach(setting -> properties.setProperty(setting.name, setting.value));
    properties.putAll(ReadSession.properties(url));
    properties.setProperty("unknot.mode", "auto");
    return opener.open(Target.PREFIX + url.substring("jdbc:".length()), properties);
  }
}

package dev.unknot.check.shadow;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Reading;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;

/** The way to a second connection to the application's database, in {@code auto} mode. */
public final class SideDoor {
  private final Target target;
  private final Settings settings;
  private final Opener opener;
  private final Reading reading;

  /** Opens connections through Unknot. */
  public interface Opener {
    Connection open(String swappedUrl, Properties properties) throws SQLException;

    /** The connection of the database's own driver behind one of them. */
    Connection behind(Connection swapped) throws SQLException;
  }

  public SideDoor(Target target, Settings settings, Opener opener) {
    this.reading = Product.ofUrl(target.url()).reading();
    this.target = target;
    this.settings = settings;
    this.opener = opener;
  }

  boolean exists() {
    return reading.isShareable(target.url().toLowerCase(Locale.ROOT));
  }

  Connection behind(Connection swapped) throws SQLException {
    return opener.behind(swapped);
  }

  Connection open() throws SQLException {
    Properties properties = new Properties();
    properties.putAll(target.properties());
    String url = reading.secondUrl(target.url(), properties);
    settings.propertyInfo().forEach(setting -> properties.setProperty(setting.name, setting.value));
    properties.putAll(ReadSession.properties(url));
    properties.setProperty("unknot.mode", "auto");
    return opener.open(Target.PREFIX + url.substring("jdbc:".length()), properties);
  }
}

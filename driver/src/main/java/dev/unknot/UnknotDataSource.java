package dev.unknot;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Puts Unknot in front of any {@link DataSource}, whose URL and driver stay as they are.
 *
 * <p>The wrapped source is not asked for anything until a connection is, and a connection not until
 * its first statement.
 *
 * <p>This class is public API.
 */
public final class UnknotDataSource extends WrappingSource<DataSource> implements DataSource {
  /**
   * Takes its settings from system properties, variables and the file that they name.
   *
   * @param source a pool, or any other source of the database's own connections
   * @throws IllegalArgumentException if a setting is unknown or has a bad value
   */
  public UnknotDataSource(DataSource source) {
    this(source, new Properties());
  }

  /**
   * Takes settings that are stronger than those of the other sources. All are read once, now.
   *
   * @param source a pool, or any other source of the database's own connections
   * @param settings {@code unknot.*} keys only
   * @throws IllegalArgumentException if a setting is unknown or has a bad value
   */
  public UnknotDataSource(DataSource source, Properties settings) {
    super(source, settings);
  }

  @Override
  public Connection getConnection() throws SQLException {
    return connections.wrap(source.getConnection());
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    return connections.wrap(source.getConnection(user, password));
  }
}

package dev.unknot;

import java.sql.SQLException;
import java.util.Properties;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import org.jspecify.annotations.Nullable;

/**
 * Puts Unknot in front of an {@link XADataSource}. It is a class apart from {@link
 * UnknotDataSource} because transaction managers go by the interfaces that a source has.
 *
 * <p>This class is public API.
 */
public final class UnknotXADataSource extends WrappingSource<XADataSource> implements XADataSource {
  /**
   * Takes its settings from system properties, variables and the file that they name.
   *
   * @param source the database's own
   * @throws IllegalArgumentException if a setting is unknown or has a bad value
   */
  public UnknotXADataSource(XADataSource source) {
    this(source, new Properties());
  }

  /**
   * Takes settings that are stronger than those of the other sources. All are read once, now.
   *
   * @param source the database's own
   * @param settings {@code unknot.*} keys only
   * @throws IllegalArgumentException if a setting is unknown or has a bad value
   */
  public UnknotXADataSource(XADataSource source, Properties settings) {
    super(source, settings);
  }

  @Override
  public XAConnection getXAConnection() throws SQLException {
    return connections.wrap(source.getXAConnection());
  }

  @Override
  public XAConnection getXAConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    return connections.wrap(source.getXAConnection(user, password));
  }
}

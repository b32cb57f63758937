package dev.unknot;

import dev.unknot.jdbc.SourceConnections;
import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Wrapper;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.CommonDataSource;
import org.jspecify.annotations.Nullable;

/**
 * What the plain and the XA data source have in common. No method is final, so that javac repeats
 * each in the public subclasses, where reflection can call it.
 */
abstract class WrappingSource<S extends CommonDataSource>
    implements CommonDataSource, Wrapper, AutoCloseable {
  final S source;
  final SourceConnections connections;

  WrappingSource(S source, Properties settings) {
    UnknotDriver.ensureRegistered();
    this.source = Objects.requireNonNull(source, "The data source to wrap is null.");
    try {
      this.connections = new SourceConnections(settings);
    } catch (SQLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Closes the wrapped source, if it has a public {@code close()}. */
  @Override
  public void close() throws SQLException {
    try {
      if (source instanceof AutoCloseable pool) {
        pool.close();
      } else {
        closeByName();
      }
    } catch (SQLException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new SQLException("The wrapped data source failed to close.", e);
    }
  }

  /** Tomcat's pool has the method without the interface. */
  private void closeByName() throws IllegalAccessException, InvocationTargetException {
    try {
      source.getClass().getMethod("close").invoke(source);
    } catch (NoSuchMethodException e) {
      // A source that is no pool has nothing to close.
    }
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this)) {
      return type.cast(this);
    } else if (type.isInstance(source)) {
      return type.cast(source);
    } else if (source instanceof Wrapper wrapper) {
      return wrapper.unwrap(type);
    }
    throw new SQLException("The wrapped data source is no " + type.getName() + ".");
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this)
        || type.isInstance(source)
        || (source instanceof Wrapper wrapper && wrapper.isWrapperFor(type));
  }

  @Override
  public @Nullable PrintWriter getLogWriter() throws SQLException {
    return source.getLogWriter();
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter out) throws SQLException {
    source.setLogWriter(out);
  }

  @Override
  public int getLoginTimeout() throws SQLException {
    return source.getLoginTimeout();
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    source.setLoginTimeout(seconds);
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return source.getParentLogger();
  }
}

package dev.unknot.jdbc.forward;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A wrapper around one object of the database's own driver. */
public abstract class Forwarding implements Wrapper {
  protected abstract Wrapper raw();

  /** The driver's own object behind one of ours, which {@code unwrap} would give as itself. */
  public static Wrapper behind(Wrapper ours) throws SQLException {
    return ours.unwrap(Forwarding.class).raw();
  }

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this)) {
      return type.cast(this);
    }
    return type.isInstance(raw()) ? type.cast(raw()) : raw().unwrap(type);
  }

  @Override
  public final boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || type.isInstance(raw()) || raw().isWrapperFor(type);
  }

  @Override
  public final String toString() {
    return raw().toString();
  }
}

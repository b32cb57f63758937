package dev.unknot.run;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One call of a setter, which can be made on any marker of any statement. */
@FunctionalInterface
public interface Binding {
  void apply(PreparedStatement to, int at) throws SQLException;

  /** A call of a setter that is yet to be given its value. */
  @FunctionalInterface
  interface OfValue<T> {
    void apply(PreparedStatement to, int at, @Nullable T value) throws SQLException;
  }
}

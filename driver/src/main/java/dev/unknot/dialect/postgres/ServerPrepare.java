package dev.unknot.dialect.postgres;

import dev.unknot.dialect.DriverProbe;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Decides whether pgjdbc prepares our statements on the server. Planning a catalogue query costs
 * several times as much as running it, so it is prepared at its first use. Behind a pooler it never
 * is, since the next transaction may reach another session.
 */
final class ServerPrepare {
  /** Empty where pgjdbc is out of reach. */
  private static final ClassValue<Optional<Method>> SETTER =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> statement) {
          try {
            return Optional.of(
                Class.forName("org.postgresql.PGStatement", false, statement.getClassLoader())
                    .getMethod("setPrepareThreshold", int.class));
          } catch (ReflectiveOperationException e) {
            return Optional.empty();
          }
        }
      };

  private final DriverProbe threshold;

  /** Whether the connection is known to keep one session of the server. */
  volatile boolean direct;

  ServerPrepare(DriverProbe threshold) {
    this.threshold = threshold;
  }

  void decideFor(PreparedStatement statement) throws SQLException {
    set(statement, direct && threshold.read() instanceof Integer uses && uses > 0 ? 1 : 0);
  }

  static void forbid(PreparedStatement statement) throws SQLException {
    set(statement, 0);
  }

  private static void set(PreparedStatement statement, int uses) throws SQLException {
    Optional<Method> setter = SETTER.get(statement.unwrap(PreparedStatement.class).getClass());
    if (setter.isPresent() && statement.isWrapperFor(setter.get().getDeclaringClass())) {
      try {
        setter.get().invoke(statement.unwrap(setter.get().getDeclaringClass()), uses);
      } catch (ReflectiveOperationException e) {
        throw new SQLException("pgjdbc refused a prepare threshold", e);
      }
    }
  }
}

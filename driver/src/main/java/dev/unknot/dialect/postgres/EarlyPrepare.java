package dev.unknot.dialect.postgres;

import dev.unknot.dialect.DriverProbe;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.sql.PreparedStatement;
import java.util.Optional;

/**
 * Has pgjdbc prepare a catalogue query on the server at its first use instead of its fifth, since
 * planning one costs several times as much as running it.
 */
final class EarlyPrepare {
  /** Empty for another driver's statements, and for a pool's. */
  private static final ClassValue<Optional<MethodHandle>> SETTER =
      new ClassValue<>() {
        @Override
        protected Optional<MethodHandle> computeValue(Class<?> statement) {
          try {
            Class<?> vendor =
                Class.forName("org.postgresql.PGStatement", false, statement.getClassLoader());
            MethodType type = MethodType.methodType(void.class, int.class);
            return vendor.isAssignableFrom(statement)
                ? Optional.of(
                    MethodHandles.publicLookup().findVirtual(vendor, "setPrepareThreshold", type))
                : Optional.empty();
          } catch (ReflectiveOperationException e) {
            return Optional.empty();
          }
        }
      };

  private final DriverProbe threshold;

  EarlyPrepare(DriverProbe threshold) {
    this.threshold = threshold;
  }

  void apply(PreparedStatement statement) {
    Optional<MethodHandle> setter = SETTER.get(statement.getClass());
    // A threshold of 0 forbids preparing on the server, as some poolers require.
    if (setter.isPresent() && threshold.read() instanceof Integer uses && uses > 1) {
      try {
        setter.get().invoke(statement, 1);
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new IllegalStateException("pgjdbc refused a prepare threshold", e);
      }
    }
  }
}

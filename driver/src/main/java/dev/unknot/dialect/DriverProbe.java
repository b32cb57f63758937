package dev.unknot.dialect;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a database's driver knows but JDBC has no method for, without linking against that
 * driver. The getters are looked up once. Every user must also work where they are missing.
 */
public final class DriverProbe {
  private static final DriverProbe MISSING = new DriverProbe(null);

  private final @Nullable MethodHandle getter;

  private DriverProbe(@Nullable MethodHandle getter) {
    this.getter = getter;
  }

  /** A chain of public getters, starting from the connection as the named vendor type. */
  public static DriverProbe of(Connection raw, String vendorType, String... getters) {
    try {
      ClassLoader loader = raw.unwrap(Connection.class).getClass().getClassLoader();
      Class<?> type = Class.forName(vendorType, false, loader);
      if (!raw.isWrapperFor(type)) {
        return MISSING;
      }
      MethodHandle chain = MethodHandles.constant(type, raw.unwrap(type));
      for (String name : getters) {
        Method getter = chain.type().returnType().getMethod(name);
        MethodHandle step = MethodHandles.publicLookup().unreflect(getter);
        MethodType stepType = step.type().changeParameterType(0, chain.type().returnType());
        chain = MethodHandles.filterReturnValue(chain, step.asType(stepType));
      }
      return new DriverProbe(chain.asType(MethodType.methodType(Object.class)));
    } catch (ReflectiveOperationException | SQLException | LinkageError e) {
      return MISSING;
    }
  }

  /** The present value, or null if this driver does not tell. */
  public @Nullable Object read() {
    if (getter == null) {
      return null;
    }
    try {
      return (Object) getter.invokeExact();
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      // Getters of a closed connection throw; the statement that follows reports that properly.
      return null;
    }
  }
}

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
  private static final MethodHandle MISSING = MethodHandles.zero(Object.class);

  private final Connection raw;
  private final String vendorType;
  private final String[] getters;

  /** Looked up at the first read: a pooled connection is often borrowed for plain statements. */
  private volatile @Nullable MethodHandle getter;

  private DriverProbe(Connection raw, String vendorType, String[] getters) {
    this.raw = raw;
    this.vendorType = vendorType;
    this.getters = getters;
  }

  /** A chain of public getters, starting from the connection as the named vendor type. */
  public static DriverProbe of(Connection raw, String vendorType, String... getters) {
    return new DriverProbe(raw, vendorType, getters);
  }

  /** The vendor's connection behind any pool's or transaction manager's; itself if out of reach. */
  public static Connection physical(Connection raw, String vendorType) {
    return of(raw, vendorType).read() instanceof Connection physical ? physical : raw;
  }

  private MethodHandle lookUp() {
    try {
      ClassLoader loader = raw.unwrap(Connection.class).getClass().getClassLoader();
      Class<?> type = Class.forName(vendorType, false, loader);
      if (!raw.isWrapperFor(type)) {
        return MISSING;
      }
      MethodHandle chain = MethodHandles.constant(type, raw.unwrap(type));
      for (String name : getters) {
        Method method = chain.type().returnType().getMethod(name);
        MethodHandle step = MethodHandles.publicLookup().unreflect(method);
        MethodType stepType = step.type().changeParameterType(0, chain.type().returnType());
        chain = MethodHandles.filterReturnValue(chain, step.asType(stepType));
      }
      return chain.asType(MethodType.methodType(Object.class));
    } catch (ReflectiveOperationException | SQLException | LinkageError e) {
      return MISSING;
    }
  }

  /** The present value, or null if this driver does not tell. */
  public @Nullable Object read() {
    MethodHandle chain = getter;
    if (chain == null) {
      chain = lookUp();
      getter = chain;
    }
    try {
      return (Object) chain.invokeExact();
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      // Getters of a closed connection throw; the statement that follows reports that properly.
      return null;
    }
  }
}

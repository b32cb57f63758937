package dev.unknot.jdbc.shadow;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands in for one JDBC object, and passes on every call. */
abstract class Watched implements InvocationHandler {
  private final Object target;

  Watched(Object target) {
    this.target = target;
  }

  /** Makes the call by {@link #pass}, with whatever goes before and after it. */
  abstract @Nullable Object handle(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable;

  final <T> T proxy(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(Watched.class.getClassLoader(), new Class<?>[] {type}, this));
  }

  @Override
  public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
      throws Throwable {
    Object[] arguments = given == null ? new Object[0] : given;
    return switch (method.getName()) {
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> System.identityHashCode(proxy);
      case "unwrap" ->
          arguments[0] instanceof Class<?> type && type.isInstance(proxy)
              ? proxy
              : pass(method, arguments);
      default -> handle(proxy, method, arguments);
    };
  }

  final @Nullable Object pass(Method method, @Nullable Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }
}

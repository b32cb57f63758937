package dev.unknot.serve.postgres.lent;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows an object as JDBC interfaces, of whose hundreds of methods it has a few. Each call goes to
 * its public method of the same signature, and the others are not supported.
 */
final class Facade implements InvocationHandler {
  private static final ClassValue<Map<Method, Optional<Method>>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<Method, Optional<Method>> computeValue(Class<?> target) {
          return new ConcurrentHashMap<>();
        }
      };

  private final Object target;

  private Facade(Object target) {
    this.target = target;
  }

  static <T> T of(Object target, Class<T> type, Class<?>... further) {
    Class<?>[] types = Arrays.copyOf(further, further.length + 1);
    types[further.length] = type;
    return type.cast(
        Proxy.newProxyInstance(Facade.class.getClassLoader(), types, new Facade(target)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method called, Object[] arguments) throws Throwable {
    if (called.getDeclaringClass() == java.sql.Wrapper.class) {
      Class<?> wanted = (Class<?>) arguments[0];
      Object found = wanted.isInstance(proxy) ? proxy : target;
      return called.getName().equals("unwrap") ? wanted.cast(found) : wanted.isInstance(found);
    }
    Method method =
        METHODS
            .get(target.getClass())
            .computeIfAbsent(called, this::find)
            .orElseThrow(() -> new SQLFeatureNotSupportedException(called.toString(), "0A000"));
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  private Optional<Method> find(Method called) {
    try {
      return Optional.of(target.getClass().getMethod(called.getName(), called.getParameterTypes()));
    } catch (NoSuchMethodException e) {
      return Optional.empty();
    }
  }
}

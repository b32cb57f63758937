package dev.unknot.jdbc.shadow;

import dev.unknot.check.shadow.Observer;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Shows a connection's calls to its observer, and watches its statements. */
final class WatchedConnection extends Watched {
  private final Observer observer;
  private final Connection proxy = proxy(Connection.class);

  WatchedConnection(Connection connection, Observer observer) {
    super(connection);
    this.observer = observer;
  }

  Connection proxy() {
    return proxy;
  }

  @Override
  @Nullable Object handle(Object self, Method method, @Nullable Object[] arguments)
      throws Throwable {
    String name = method.getName();
    Object result = observer.call(name, arguments, () -> pass(method, arguments));
    if (result instanceof Statement statement && !name.equals("unwrap")) {
      String sql = arguments.length > 0 && arguments[0] instanceof String text ? text : null;
      return new WatchedStatement(statement, sql, proxy, observer).proxy(method.getReturnType());
    }
    return result instanceof DatabaseMetaData about && name.equals("getMetaData")
        ? watched(about)
        : result;
  }

  private DatabaseMetaData watched(DatabaseMetaData about) {
    return new Watched(about) {
      @Override
      @Nullable Object handle(Object self, Method method, @Nullable Object[] arguments)
          throws Throwable {
        Object result = pass(method, arguments);
        return method.getName().equals("getConnection") ? proxy : result;
      }
    }.proxy(DatabaseMetaData.class);
  }
}

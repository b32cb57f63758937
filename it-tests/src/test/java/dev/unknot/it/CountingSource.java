package dev.unknot.it;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/** A data source of real connections that counts their calls and their open statements. */
public final class CountingSource {
  private final Queue<Opened> statements = new ConcurrentLinkedQueue<>();
  private final Queue<AtomicBoolean> doomed = new ConcurrentLinkedQueue<>();
  private final AtomicLong calls = new AtomicLong();
  private final Callable<Connection> connections;

  public CountingSource(Callable<Connection> connections) {
    this.connections = connections;
  }

  public DataSource dataSource() {
    return proxy(
        DataSource.class,
        (method, arguments) ->
            switch (method.getName()) {
              case "getConnection" -> counted(connections.call());
              case "getLoginTimeout" -> 0;
              case "setLoginTimeout" -> null;
              case "toString" -> "counting source";
              default -> throw new UnsupportedOperationException(method.getName());
            });
  }

  /**
   * Closes the oldest connection behind the back of whoever has it, at their next call. Closed by
   * another thread, a session of H2 can leave a transaction behind that corrupts other sessions.
   */
  public void closeOldest() {
    AtomicBoolean oldest = doomed.poll();
    if (oldest != null) {
      oldest.set(true);
    }
  }

  public long calls() {
    return calls.get();
  }

  public int openStatements() {
    forgetClosed();
    return statements.size();
  }

  /** Keeps a long run from holding every statement. */
  public void forgetClosed() {
    statements.removeIf(Opened::isClosed);
  }

  private record Opened(Connection connection, Statement statement) {
    boolean isClosed() {
      try {
        return connection.isClosed() || statement.isClosed();
      } catch (SQLException closedMeanwhile) {
        return true;
      }
    }
  }

  private Connection counted(Connection connection) {
    AtomicBoolean isDoomed = new AtomicBoolean();
    doomed.add(isDoomed);
    return proxy(
        Connection.class,
        (method, arguments) -> {
          calls.incrementAndGet();
          // A cancel asks this, on a thread that does not own the connection.
          if (isDoomed.get() && !method.getName().equals("isClosed")) {
            connection.close();
          }
          Object result = method.invoke(connection, arguments);
          if (result instanceof Statement statement) {
            statements.add(new Opened(connection, statement));
          }
          return result;
        });
  }

  private static <T> T proxy(Class<T> type, Handler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            CountingSource.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return handler.call(method, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  private interface Handler {
    Object call(Method method, Object[] arguments) throws Exception;
  }
}

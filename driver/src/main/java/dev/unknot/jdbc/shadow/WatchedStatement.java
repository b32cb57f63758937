package dev.unknot.jdbc.shadow;

import dev.unknot.check.shadow.Execution;
import dev.unknot.check.shadow.Observer;
import dev.unknot.check.shadow.Purpose;
import dev.unknot.check.shadow.SetterCall;
import dev.unknot.check.shadow.Text;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notes what a statement runs, with which values, and how long the database takes. */
final class WatchedStatement extends Watched {
  private final @Nullable String prepared;
  private final Connection connection;
  private final Observer observer;
  private final Map<Integer, SetterCall> values = new TreeMap<>();
  private final List<Purpose> batch = new ArrayList<>();
  private @Nullable Text lastText;
  private @Nullable TimedResultSet result;

  /** The query whose rows are being read, and the time spent in the driver so far. */
  private @Nullable Supplier<Execution> running;

  private long nanos;

  WatchedStatement(
      Statement statement, @Nullable String prepared, Connection connection, Observer observer) {
    super(statement);
    this.prepared = prepared;
    this.connection = connection;
    this.observer = observer;
  }

  @Override
  @Nullable Object handle(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    String name = method.getName();
    String given = arguments.length > 0 && arguments[0] instanceof String text ? text : null;
    Object answer =
        name.startsWith("execute") ? execute(method, arguments, given) : pass(method, arguments);
    if (method.getDeclaringClass() == PreparedStatement.class
        && name.startsWith("set")
        && arguments[0] instanceof Integer marker) {
      values.put(marker, new SetterCall(method, arguments));
    } else if (name.equals("clearParameters")) {
      values.clear();
    } else if (name.equals("addBatch") && given != null) {
      purposes(given).stream().filter(purpose -> !batch.contains(purpose)).forEach(batch::add);
    } else if (name.equals("close")) {
      finish();
    } else if (name.equals("getConnection")) {
      return connection;
    } else if (answer instanceof ResultSet rows && method.getReturnType() == ResultSet.class) {
      if (result == null || !result.wraps(rows)) {
        result = new TimedResultSet(rows, (Statement) proxy, this);
      }
      return result;
    }
    return answer;
  }

  void spent(long more) {
    nanos += more;
  }

  /** The query has given its last row, or is no longer wanted. */
  void finish() {
    Supplier<Execution> query = running;
    running = null;
    if (query != null) {
      observer.finished(query, nanos / 1e6);
    }
  }

  private @Nullable Object execute(
      Method method, @Nullable Object[] arguments, @Nullable String given) throws Throwable {
    finish();
    String sql = given != null ? given : prepared;
    List<Purpose> purposes = sql == null ? List.copyOf(batch) : purposes(sql);
    if (sql == null) {
      batch.clear();
    } else {
      List<SetterCall> bound = given != null ? null : List.copyOf(values.values());
      // Capture reads a text only once it has proved slow.
      running = () -> new Execution(text(sql), bound);
    }
    Supplier<Execution> query = running;
    long start = System.nanoTime();
    boolean hasRows = false;
    try {
      Object answer = observer.run(purposes, () -> pass(method, arguments));
      hasRows = answer instanceof ResultSet || Boolean.TRUE.equals(answer);
      return answer;
    } finally {
      nanos = System.nanoTime() - start;
      if (!hasRows) {
        // A query that ran into its timeout is worth capturing, too.
        finish();
      } else if (query != null && observer.isShadowed()) {
        observer.answered(query.get(), nanos / 1e6);
      }
    }
  }

  private List<Purpose> purposes(String sql) {
    return observer.isShadowed() ? text(sql).purposes() : List.of();
  }

  private Text text(String sql) {
    if (lastText == null || !lastText.sql().equals(sql)) {
      lastText = observer.read(sql);
    }
    return lastText;
  }
}

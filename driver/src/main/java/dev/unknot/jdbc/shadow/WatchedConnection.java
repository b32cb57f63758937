package dev.unknot.jdbc.shadow;

import dev.unknot.choose.Screen;
import dev.unknot.jdbc.readonly.Product;
import dev.unknot.run.settings.Settings;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows a connection's transaction and session, without asking the database about either. */
final class WatchedConnection extends Watched {
  private final Connection connection;
  private final Settings settings;
  private final @Nullable Shadow shadow;
  private final @Nullable SideDoor door;
  private final @Nullable Capture capture;
  private final double slowMillis;
  private final Connection proxy = proxy(Connection.class);
  private @Nullable Product product;
  private Sample.Place place = new Sample.Place(null, null);
  private boolean autoCommit = true;
  private boolean began;
  private boolean hasUncommittedWork;
  private boolean hasOwnSession;

  /** A call to the driver. */
  @FunctionalInterface
  interface Call {
    @Nullable Object make() throws Throwable;
  }

  WatchedConnection(
      Connection connection, Settings settings, @Nullable Shadow shadow, @Nullable SideDoor door)
      throws SQLException {
    super(connection);
    this.connection = connection;
    this.settings = settings;
    this.shadow = shadow;
    this.door = door;
    this.slowMillis = settings.captureMillis();
    this.capture = settings.capture().isEmpty() ? null : Capture.of(settings.capture());
    if (shadow != null) {
      autoCommit = connection.getAutoCommit();
      product = Product.of(connection);
    }
  }

  Connection proxy() {
    return proxy;
  }

  @Override
  @Nullable Object handle(Object self, Method method, @Nullable Object[] arguments)
      throws Throwable {
    String name = method.getName();
    boolean commits = name.equals("commit") || name.equals("setAutoCommit");
    Object result =
        clearOfLocks(commits && hasUncommittedWork, false, () -> pass(method, arguments));
    switch (name) {
      case "commit", "rollback" -> hasUncommittedWork &= arguments.length > 0;
      case "setAutoCommit" -> {
        boolean now = Boolean.TRUE.equals(arguments[0]);
        hasUncommittedWork &= now == autoCommit;
        autoCommit = now;
      }
      case "setCatalog" -> place = new Sample.Place((String) arguments[0], place.schema());
      case "setSchema" -> place = new Sample.Place(place.catalog(), (String) arguments[0]);
      default -> {}
    }
    if (result instanceof Statement statement && !name.equals("unwrap")) {
      String sql = arguments.length > 0 && arguments[0] instanceof String text ? text : null;
      return new WatchedStatement(statement, sql, this).proxy(method.getReturnType());
    }
    return result instanceof DatabaseMetaData about && name.equals("getMetaData")
        ? watched(about)
        : result;
  }

  boolean isShadowed() {
    return shadow != null;
  }

  Text read(String sql) {
    try {
      product = product == null ? Product.of(connection) : product;
    } catch (SQLException closed) {
      // The caller's own call will say so.
    }
    return Text.of(sql, Objects.requireNonNullElse(product, Product.OTHER));
  }

  /** Makes a call that runs statements with these purposes. */
  @Nullable Object run(List<Purpose> purposes, Call call) throws Throwable {
    purposes.forEach(this::note);
    boolean writes =
        purposes.stream().anyMatch(p -> p != Purpose.QUERY && p != Purpose.SESSION_QUERY);
    return clearOfLocks(writes, purposes.contains(Purpose.DDL), call);
  }

  /** Offers a query for comparison, if another connection would see what this one saw. */
  void answered(Execution execution, double millis) {
    Text text = execution.text();
    List<SetterCall> values = execution.values();
    if (shadow != null
        && door != null
        && !hasOwnSession
        && !hasUncommittedWork
        && text.purposes().equals(List.of(Purpose.QUERY))
        && !text.shape().isEmpty()
        && (Screen.of(text.sql()) == Screen.NESTED || settings.customRules().mayApplyTo(text.sql()))
        && (values == null || values.stream().allMatch(SetterCall::canRepeat))) {
      shadow.offer(new Sample(execution, millis, place, door, settings, capture));
    }
  }

  /** Captures a query if it was slow. */
  void finished(Supplier<Execution> query, double millis) {
    if (capture != null && millis >= slowMillis) {
      Execution execution = query.get();
      if (!execution.text().shape().isEmpty()) {
        capture.add(execution, "slow", millis, settings.captureValues());
      }
    }
  }

  private void note(Purpose purpose) {
    switch (purpose) {
      case QUERY, SESSION_QUERY -> {}
      case BEGIN -> began = true;
      case END -> {
        began = false;
        hasUncommittedWork = false;
      }
      case WRITE, DDL -> hasUncommittedWork |= began || !autoCommit;
      case SESSION -> {
        hasOwnSession = true;
        ShadowLog.once(
            "Shadow mode skips connections that have changed their session with SET, USE or a"
                + " temporary table.");
      }
    }
  }

  private @Nullable Object clearOfLocks(boolean writes, boolean ddl, Call call) throws Throwable {
    if (shadow == null || product == null || !(ddl || (writes && shadow.blocksWrites(product)))) {
      return call.make();
    }
    shadow.giveWay();
    try {
      return call.make();
    } finally {
      shadow.resume();
    }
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

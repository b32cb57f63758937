package dev.unknot.check.shadow;

import dev.unknot.choose.Screen;
import dev.unknot.dialect.Product;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows a connection's transaction and session, without asking the database about either. */
public final class Observer {
  /** Only from here on does {@code auto} plan a query that has no subquery. */
  private static final double SLOW_MILLIS = 2;

  private final Connection connection;
  private final Settings settings;
  private final @Nullable Shadow shadow;
  private final @Nullable SideDoor door;
  private final @Nullable Capture capture;
  private final double slowMillis;
  private @Nullable Product product;
  private Sample.Place place = new Sample.Place(null, null);
  private boolean autoCommit = true;
  private boolean began;
  private boolean hasUncommittedWork;
  private boolean hasOwnSession;

  /** A call to the driver. */
  @FunctionalInterface
  public interface Call {
    @Nullable Object make() throws Throwable;
  }

  private Observer(
      Connection connection, Settings settings, @Nullable Shadow shadow, @Nullable SideDoor door)
      throws SQLException {
    this.connection = connection;
    this.settings = settings;
    this.shadow = shadow;
    this.door = door;
    this.slowMillis = settings.captureMillis();
    this.capture = settings.capture().isEmpty() ? null : Capture.of(settings.capture());
    if (shadow != null) {
      autoCommit = connection.getAutoCommit();
    }
  }

  /** Refuses a bad capture file before any connection is taken. */
  public static void check(Settings settings) throws SQLException {
    if (!settings.capture().isEmpty()) {
      try {
        Capture.of(settings.capture());
      } catch (SQLException e) {
        settings.rejectCapture(e);
      }
    }
  }

  /**
   * Null if there is nothing to do under these settings.
   *
   * @param database equal for connections to one database as one user
   * @param door null for a connection of a data source, whose pool is not ours to borrow from
   */
  public static @Nullable Observer of(
      Connection connection, Settings settings, String database, @Nullable SideDoor door)
      throws SQLException {
    if (settings.mode() == Mode.SHADOW) {
      if (door != null && door.exists()) {
        boolean mayBlock = Product.of(connection).reading().readersBlockWriters(null);
        return new Observer(
            connection, settings, Shadow.of(database + " " + settings.signature(), mayBlock), door);
      }
      ShadowLog.once(
          door == null
              ? "Shadow mode compares nothing behind a wrapped data source: it needs a jdbc:unknot: URL"
                  + " to open a connection of its own."
              : "Shadow mode compares nothing: no second connection can safely read this in-memory or"
                  + " shared-cache database.");
    }
    return settings.capture().isEmpty() ? null : new Observer(connection, settings, null, null);
  }

  /** Makes a call of the connection's method with this name. */
  public @Nullable Object call(String name, @Nullable Object[] arguments, Call call)
      throws Throwable {
    boolean commits = name.equals("commit") || name.equals("setAutoCommit");
    Object result = clearOfLocks(commits && hasUncommittedWork, false, call);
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
    return result;
  }

  public boolean isShadowed() {
    return shadow != null;
  }

  public Text read(String sql) {
    try {
      product = product == null ? Product.of(connection) : product;
    } catch (SQLException closed) {
      // The caller's own call will say so.
    }
    return Text.of(sql, Objects.requireNonNullElse(product, Product.OTHER));
  }

  /** Makes a call that runs statements with these purposes. */
  public @Nullable Object run(List<Purpose> purposes, Call call) throws Throwable {
    purposes.forEach(this::note);
    boolean writes =
        purposes.stream().anyMatch(p -> p != Purpose.QUERY && p != Purpose.SESSION_QUERY);
    return clearOfLocks(writes, purposes.contains(Purpose.DDL), call);
  }

  /** Offers a query for comparison, if another connection would see what this one saw. */
  public void answered(Execution execution, double millis) {
    Text text = execution.text();
    List<SetterCall> values = execution.values();
    if (shadow != null
        && door != null
        && !hasOwnSession
        && !hasUncommittedWork
        && text.purposes().equals(List.of(Purpose.QUERY))
        && !text.shape().isEmpty()
        && (millis >= SLOW_MILLIS
            || Screen.of(text.sql()) == Screen.NESTED
            || settings.customRules().mayApplyTo(text.sql()))
        && (values == null || values.stream().allMatch(SetterCall::canRepeat))) {
      shadow.offer(new Sample(execution, millis, place, door, settings, capture));
    }
  }

  /** Captures a query if it was slow. */
  public void finished(Supplier<Execution> query, double millis) {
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
    if (shadow == null || !(ddl || (writes && shadow.blocksWrites()))) {
      return call.make();
    }
    shadow.giveWay();
    try {
      return call.make();
    } finally {
      shadow.resume();
    }
  }
}

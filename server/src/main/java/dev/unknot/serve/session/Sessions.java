package dev.unknot.serve.session;

import dev.unknot.serve.config.Limits;
import dev.unknot.serve.config.User;
import dev.unknot.serve.pool.DatabasePool;
import dev.unknot.serve.pool.Ticker;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.Meta.Frame;
import org.jspecify.annotations.Nullable;

/** All clients' connections: who may open and use one, and when it ends. */
public final class Sessions implements AutoCloseable {
  static final String NO_CONNECTION = "08003";

  /** After a login by user and password, the id is all that proves who is asking. */
  private static final int MIN_SECRET_ID_LENGTH = 32;

  private static final int MAX_ID_LENGTH = 200;

  private final Map<String, Session> open = new ConcurrentHashMap<>();
  private final Logins logins;
  private final Limits limits;
  private final Counter swept;
  private final Counter rows;
  private final Ticker sweeper;
  private final Reclaimer reclaimer;
  private volatile boolean draining;

  /**
   * @param pools a view that other threads may read
   */
  public Sessions(
      Logins logins, Collection<DatabasePool> pools, Limits limits, MeterRegistry meters) {
    this.logins = logins;
    this.limits = limits;
    Gauge.builder("unknot.server.connections", open, Map::size)
        .description("Open client connections")
        .register(meters);
    swept =
        Counter.builder("unknot.server.swept")
            .description("Silent clients whose results or transactions were closed")
            .register(meters);
    rows = Counter.builder("unknot.server.rows").description("Rows sent").register(meters);
    long period = Math.min(1000, limits.idleHold().toMillis() / 4);
    sweeper = new Ticker("unknot-sweeper", period, this::sweep);
    reclaimer = new Reclaimer(open.values(), pools, swept::increment);
  }

  public long countOn(DatabasePool database) {
    return open.values().stream().filter(session -> session.pool == database).count();
  }

  public boolean isDraining() {
    return draining;
  }

  /** Of the client's properties, only the login is read. */
  void open(Caller caller, @Nullable String id, Map<String, String> properties)
      throws SQLException {
    Owner owner = identify(caller, properties);
    User user = owner.user();
    String database = caller.database().config().name();
    if (user != null && !user.databases().contains(database)) {
      throw new SQLException("This user may not use database " + database + ".", "28000");
    }
    int minLength = user != null && !owner.byHttp() ? MIN_SECRET_ID_LENGTH : 1;
    if (id == null || id.length() < minLength || id.length() > MAX_ID_LENGTH) {
      throw new SQLException(
          "The connection id must have "
              + minLength
              + " to "
              + MAX_ID_LENGTH
              + " characters. Use a random UUID.",
          "08004");
    }
    refuseIfDraining();
    if (open.size() >= limits.connections() && !open.containsKey(id)) {
      makeRoom();
    }
    Session session =
        open.computeIfAbsent(id, key -> new Session(key, owner, caller.database(), limits));
    // The same request again is a resend.
    if (!session.owner.equals(owner) || session.pool != caller.database()) {
      throw new SQLException("This connection id is in use.", "08004");
    }
  }

  Session get(Caller caller, @Nullable String id) throws SQLException {
    Session session = find(caller, id);
    if (session == null) {
      // Not Avatica's code for a missing connection: on that, a client may silently open another
      // and commit the second half of its transaction.
      throw new SQLException(
          "The connection is not open: it was closed, it expired, or the server restarted.",
          NO_CONNECTION);
    }
    return session;
  }

  @Nullable Session find(Caller caller, @Nullable String id) throws SQLException {
    Session session = id == null ? null : open.get(id);
    if (session == null || session.pool != caller.database()) {
      return null;
    }
    if (caller.user() == null && session.owner.byHttp()) {
      throw new LoginRequiredException();
    }
    if (caller.user() != null && !caller.user().equals(session.owner.user())) {
      throw new SQLException("The connection belongs to another user.", "28000");
    }
    session.heardFrom(caller);
    return session;
  }

  void close(Session session) {
    open.remove(session.id, session);
    session.close("The connection was closed.");
  }

  void refuseIfDraining() throws SQLException {
    if (draining) {
      throw new SQLException("The server is shutting down.", "08004");
    }
  }

  void sent(@Nullable Frame frame) {
    if (frame != null && frame.rows instanceof List<?> list) {
      rows.increment(list.size());
    }
  }

  /** Refuses new work, and waits within the limit for requests, results and transactions to end. */
  public void drain() throws InterruptedException {
    draining = true;
    long deadline = System.nanoTime() + limits.drainTime().toNanos();
    boolean waited = false;
    while (System.nanoTime() - deadline < 0 && open.values().stream().anyMatch(Session::isBusy)) {
      waited = true;
      Thread.sleep(50);
    }
    if (waited) {
      // Those clients still have their last frame to read and their statements to close.
      Thread.sleep(500);
    }
  }

  /** Rolls back and closes every connection. */
  @Override
  public void close() {
    sweeper.close();
    reclaimer.close();
    open.values().forEach(session -> session.giveUp("The server has shut down."));
    open.values().forEach(this::close);
  }

  private Owner identify(Caller caller, Map<String, String> properties) throws SQLException {
    if (caller.user() != null || !logins.areRequired()) {
      return new Owner(caller.user(), caller.user() != null);
    }
    String name = properties.get("user");
    if (name == null || name.isEmpty()) {
      throw new LoginRequiredException();
    }
    return new Owner(
        logins.check(name, Objects.requireNonNullElse(properties.get("password"), "")), false);
  }

  /** Clients that vanished must not lock the living ones out. */
  private void makeRoom() throws SQLException {
    Session stalest = null;
    Duration longest = limits.idleHold();
    for (Session session : open.values()) {
      Duration idle = session.idleTime();
      if (idle.compareTo(longest) > 0) {
        stalest = session;
        longest = idle;
      }
    }
    if (stalest == null) {
      throw new SQLException(
          "The server has " + limits.connections() + " connections open, its limit.connections.",
          "53300");
    }
    close(stalest);
  }

  private void sweep() {
    for (Session session : open.values()) {
      if (session.sweep()) {
        swept.increment();
      }
      if (session.idleTime().compareTo(limits.idleConnection()) > 0) {
        close(session);
      }
    }
  }
}

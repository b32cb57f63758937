package dev.unknot.run;

import dev.unknot.choose.Screen;
import dev.unknot.dialect.Databases;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.ledger.Decline;
import dev.unknot.run.control.Order;
import dev.unknot.run.describe.Describer;
import dev.unknot.run.monitor.Monitor;
import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.verdict.Verdict;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the queries of one connection whose database has a dialect. */
public final class Runner {
  /** A session that rules out rewriting is read again after this long. */
  private static final long LIFE_OF_RISK = TimeUnit.SECONDS.toNanos(5);

  /** Timing each row of a lazy result is dear, so where little hangs on it, one in so many is. */
  private static final int SAMPLE = 16;

  /** Reading the clock would slow what takes less than this, so one run in four is timed. */
  private static final long INSTANT = TimeUnit.MICROSECONDS.toNanos(10);

  private static final int UNTIMED = 4;

  final Connection raw;
  final Engine engine;
  final Settings settings;
  final Memory memory;
  final Activity activity;
  final Reports reports;
  final Orders orders;

  /** Equal for the connections that learn from each other. */
  final String owner;

  private final long salt;
  private final boolean mayInsist;
  private @Nullable Shape lastShape;

  /** The shape that was timed last, if it took no more than an instant. */
  private @Nullable Shape instant;

  private int untimed;
  private Memory.@Nullable Seen seen;
  private @Nullable TimeLimiter limiter;
  private @Nullable Describer describer;

  /** A connection's runner or, if it has none, why all its statements pass unchanged. */
  public record Opened(@Nullable Runner runner, String reason) {
    public static Opened passing(String reason) {
      return new Opened(null, reason);
    }
  }

  private Runner(
      Connection raw,
      Engine engine,
      String database,
      Settings settings,
      Memory memory,
      Activity activity) {
    this.raw = raw;
    this.engine = engine;
    this.settings = settings;
    this.memory = memory;
    this.activity = activity;
    this.owner = String.join(" ", database, settings.signature());
    this.salt = owner.hashCode() * 0x9E3779B97F4A7C15L;
    this.orders = new Orders(memory.control(settings), settings);
    this.reports = new Reports(this);
    this.mayInsist =
        !settings.measures() || settings.rescue() || !settings.customRules().names().isEmpty();
  }

  /**
   * Recognises the database behind a connection of its own driver.
   *
   * @param database equal for connections that may share plans
   */
  public static Opened open(
      Connection raw, String database, Settings settings, Memory memory, Activity activity)
      throws SQLException {
    if (settings.mode() == Mode.OFF) {
      return Opened.passing(
          settings.fault() == null
              ? "unknot.mode is off"
              : "a setting is at fault: " + settings.fault());
    }
    Preload.start(settings);
    settings.unusableRules().forEach(Log::unusableRule);
    if (settings.mode() == Mode.SHADOW) {
      return Opened.passing("unknot.mode is shadow, which answers from the original");
    }
    try {
      Optional<Engine> engine =
          Engines.open(raw, new Databases.Entry(memory.databases, database), settings.dialect());
      return engine.isPresent()
          ? new Opened(new Runner(raw, engine.get(), database, settings, memory, activity), "")
          : Opened.passing("there is no dialect for this database or version; see unknot.dialect");
    } catch (SQLException e) {
      if (!settings.fallback() || raw.isClosed()) {
        throw e;
      }
      Log.unrecognised(e);
      return Opened.passing("the database could not be recognised: " + e.getMessage());
    }
  }

  /**
   * Runs a query, as a rewrite if it has one that may be sent now, or else as written.
   *
   * @param template the {@linkplain StatementText#template hash} of its text
   * @param original sends the original on the caller's own statement
   */
  public Answer execute(Query query, long template, Original original) throws SQLException {
    activity.startsQuery(query.sql());
    Shape shape = shape(query, template);
    try {
      return letsPass(shape, query)
          ? leaveAlone(query, shape, original)
          : new Execution(this, query.frozen(), shape, original).run();
    } finally {
      activity.ranQuery();
    }
  }

  /**
   * For a front end that relays a query without waiting, unless it must be {@linkplain #execute
   * executed}.
   */
  public Passage pass(Query query, long template) {
    Shape shape = shape(query, template);
    boolean free = letsPass(shape, query);
    if (free) {
      activity.ranQuery();
    }
    return new Passage(shape.verdict, query, free);
  }

  /** Whether the original goes out with nothing asked. If so, that has been counted. */
  private boolean letsPass(Shape shape, Query query) {
    Verdict verdict = shape.verdict;
    Order order = orders.known(shape);
    if (order == null
        || order.form() != null
        || (order.ban() == null
            && (insistsOn(shape, query) || !(verdict.isQuick() || verdict.leavesAlone())))) {
      return false;
    }
    Decline decline =
        order.ban() != null && (shape.nested || !verdict.isQuick()) ? order.ban() : shape.decline;
    if (decline != null) {
      reports.leftAlone(decline);
    }
    return true;
  }

  /** Sends the original, and tells the verdict how long it took. */
  private Answer leaveAlone(Query query, Shape shape, Original original) throws SQLException {
    Verdict verdict = shape.verdict;
    if (shape.equals(instant) && ++untimed % UNTIMED != 0) {
      return new Answer(original.run());
    }
    long start = System.nanoTime();
    ResultSet rows;
    try {
      rows = original.run();
    } catch (SQLException e) {
      if (!engine.allowsFallback(e)) {
        verdict.interrupted(System.nanoTime() - start);
      }
      throw e;
    }
    long nanos = System.nanoTime() - start;
    boolean noNews = !isNews(verdict, nanos);
    instant = noNews && nanos < INSTANT && rows != null ? shape : null;
    if (rows == null) {
      // It only looked like a query.
      activity.starts(null);
      return new Answer(null);
    } else if (noNews && !(shape.lazy && isSampled())) {
      return new Answer(rows);
    }
    boolean lazy = limiter().isLazy(query.caller().original());
    shape.lazy = lazy;
    if (engine.describesTypes()) {
      shape.saw(query, rows, nanos);
    }
    if (!lazy) {
      verdict.ran(query.valueHash(), nanos);
    } else if (!verdict.isUnopposed() || isSampled()) {
      long values = query.valueHash();
      return new Answer(rows).metered(shape, nanos, total -> verdict.ran(values, total));
    }
    return new Answer(rows);
  }

  static boolean isNews(Verdict verdict, long nanos) {
    return nanos >= Verdict.QUICK || !verdict.isQuick();
  }

  static boolean isSampled() {
    return ThreadLocalRandom.current().nextInt(SAMPLE) == 0;
  }

  /** What would be sent for the query, and why. It is not run. */
  public Explanation explain(Query query) throws SQLException {
    return new Explainer(this, query).explain();
  }

  /** Whether a result opened with this fetch size keeps the connection from running others. */
  public boolean blocksConnection(int fetchSize) {
    return engine.blocksConnection(fetchSize);
  }

  /** Called before the autocommit mode is set, after which a transaction may begin. */
  public void noticeAutoCommit() throws SQLException {
    if (!raw.isClosed() && !engine.isInTransaction()) {
      activity.endedTransaction();
    }
  }

  /** Called before the connection closes or goes back to its pool, perhaps more than once. */
  public void close() {
    engine.closeStatements();
  }

  /** Whether this very text must be planned, as it may be rewritten without being measured. */
  boolean insistsOn(Shape shape, Query query) {
    return mayInsist
        && (!settings.measures()
            || settings.customRules().mayApplyTo(query.sql())
            || (settings.rescue() && shape.nested && shape.verdict.originalNanos() == 0));
  }

  private Shape shape(Query query, long template) {
    long key = key(query, template);
    Shape shape = lastShape;
    if (shape == null || shape.key != key) {
      shape = memory.shapes.get(key);
      if (shape == null) {
        shape = new Shape(template, key, Screen.of(query.sql()) == Screen.NESTED);
        memory.shapes.put(key, shape);
        ranAs(shape);
      }
      lastShape = shape;
    }
    return shape;
  }

  long key(Query query, long template) {
    Values values = query.values();
    return ((template + salt) * 31 + query.maxRows()) * 31 + (values == null ? 0 : values.nulls());
  }

  void ranAs(Shape shape) {
    if (!shape.equals(lastRunOf(shape.template))) {
      memory.lastShapes.put(shape.template + salt, shape);
    }
  }

  @Nullable Shape lastRunOf(long template) {
    return memory.lastShapes.get(template + salt);
  }

  /** Why no rewrite of this text may be sent, whatever its plan; null if one may. */
  @Nullable String ban(String sql) {
    String handsOff = StatementText.handsOff(sql);
    return handsOff == null && Monitor.isSwitchedOff()
        ? "rewriting has been switched off through JMX"
        : handsOff;
  }

  /** The session as it probably is: as it was, or as other connections have it. */
  Engine.@Nullable Session guessSession() {
    Memory.Seen last = seen == null ? memory.sessions.get(owner) : seen;
    return last == null
            || activity.sessionChanged
            || (last.session().concurrencyRisk() != null
                && System.nanoTime() - last.at() > LIFE_OF_RISK)
        ? null
        : last.session();
  }

  Engine.Session readSession() throws SQLException {
    return remember(engine.session());
  }

  Engine.Session remember(Engine.Session now) {
    Memory.Seen latest = new Memory.Seen(now.inNextTransaction(), System.nanoTime());
    if (!activity.sessionEverChanged
        && (seen == null
            || now.concurrencyRisk() != null
            || !seen.session().equals(latest.session()))) {
      memory.sessions.put(owner, latest);
    }
    seen = latest;
    activity.sessionChanged = false;
    return now;
  }

  /** Whether all rows that the next statement can see obey keys that have held since a moment. */
  boolean keysHold(Engine.Session session, long since) throws SQLException {
    if (!engine.isInTransaction()) {
      activity.endedTransaction();
      return true;
    }
    return session.snapshot() == Engine.Snapshot.CURRENT
        || (session.snapshot() == Engine.Snapshot.KEPT && activity.seesKeysKnownSince(since));
  }

  TimeLimiter limiter() {
    if (limiter == null) {
      limiter = engine.newLimiter();
    }
    return limiter;
  }

  Describer describer() throws SQLException {
    if (describer == null) {
      describer = new Describer(raw, engine);
    }
    return describer;
  }
}

package dev.unknot.dialect.postgres;

import dev.unknot.dialect.DriverProbe;
import dev.unknot.dialect.Engine.Work;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a failure from aborting the caller's transaction, which in PostgreSQL any failure does. Its
 * own statements travel with the query before or after them wherever the driver allows.
 */
final class TransactionGuard {
  /** A condition that refers to no row is evaluated before the first row is asked for. */
  private static final String IMPATIENT =
      "SELECT * FROM (%s) q"
          + " WHERE (SELECT pg_catalog.set_config('lock_timeout', '20ms', true)) IS NOT NULL";

  /**
   * One plan serves all parameters. With nested loops switched off, our queries would look so
   * costly that the server spent most of a second compiling each.
   */
  private static final String PLAN_SIMPLY =
      """
      SELECT pg_catalog.set_config('jit', 'off', true),
        pg_catalog.set_config('enable_nestloop', 'on', true),
        pg_catalog.set_config('plan_cache_mode', 'force_generic_plan', true)
      """;

  private static final String NO_TRANSACTION = "25P01";
  private static final String PGJDBC = "org.postgresql.jdbc.PgConnection";

  /** As pgjdbc names them. Only the driver knows of a BEGIN that was sent in autocommit mode. */
  private enum State {
    IDLE,
    OPEN,
    FAILED,
    UNKNOWN
  }

  /** What surrounds a statement. */
  private enum Frame {
    NONE("", "", ""),
    SAVEPOINT(
        "SAVEPOINT unknot_guard",
        "RELEASE SAVEPOINT unknot_guard",
        "ROLLBACK TO SAVEPOINT unknot_guard;RELEASE SAVEPOINT unknot_guard"),
    /** In autocommit mode, a local setting lasts only within a transaction of ours. */
    TRANSACTION("BEGIN", "COMMIT", "ROLLBACK");

    final String begin;
    final String end;
    final String undo;

    Frame(String begin, String end, String undo) {
      this.begin = begin;
      this.end = end;
      this.undo = undo;
    }
  }

  /** A setting for one statement, and the expression that gives its value. */
  record Setting(String name, String value) {
    String change() {
      return "SELECT pg_catalog.current_setting('" + name + "'), " + set(value);
    }

    String restore(ResultSet changed) throws SQLException {
      return "SELECT " + set("'" + Row.allOf(changed).get(0).text(0) + "'");
    }

    private String set(String to) {
      return "pg_catalog.set_config('" + name + "', " + to + ", true)";
    }
  }

  /** A query that cannot fail, and travels with the next {@link #query}. */
  static final class Rider {
    final String sql;
    @Nullable Row answer;

    Rider(String sql) {
      this.sql = sql;
    }
  }

  final ServerPrepare serverPrepare;
  @Nullable Rider rider;

  private final Connection raw;
  private final Queries queries;
  private final DriverProbe transactionState;
  private final DriverProbe autosave;
  private final DriverProbe forcesBinary;
  private final DriverProbe backend;

  /** The frame that {@link #send} has left open, and the statements that end it. */
  private Frame open = Frame.NONE;

  private final List<String> ending = new ArrayList<>();

  TransactionGuard(Connection raw) {
    this.raw = raw;
    this.queries = new Queries(raw);
    String vendor = raw instanceof LikePgjdbc ? LikePgjdbc.class.getName() : PGJDBC;
    this.transactionState = DriverProbe.of(raw, vendor, "getTransactionState");
    this.autosave = DriverProbe.of(raw, vendor, "getAutosave");
    this.forcesBinary = DriverProbe.of(raw, vendor, "getForceBinary");
    this.backend = DriverProbe.of(raw, vendor, "getBackendPID");
    this.serverPrepare = new ServerPrepare(DriverProbe.of(raw, vendor, "getPrepareThreshold"));
  }

  /** A pooler greets its clients with a process number of its own making. */
  void answeredBy(long process) {
    serverPrepare.direct = backend.read() instanceof Integer greeted && greeted == process;
  }

  boolean isInTransaction() throws SQLException {
    return state() != State.IDLE || !raw.getAutoCommit();
  }

  /** Runs the work under a savepoint if one is needed. A cursor that it opens outlives that. */
  <T> T run(Work<T> work) throws SQLException {
    finish();
    Frame frame = begin(frame(false), false);
    T result;
    try {
      result = work.run();
    } catch (SQLException | RuntimeException e) {
      undo(frame, e);
      throw e;
    }
    // The work may have caught a failure itself.
    execute(state() == State.FAILED ? frame.undo : frame.end);
    return result;
  }

  /** Sends a query in a frame, which the next {@link #query} or {@link #finish} ends. */
  ResultSet send(
      TimeLimiter.Text text,
      @Nullable Setting setting,
      TimeLimiter.Sender sender,
      TimeLimiter.Reader reader)
      throws SQLException {
    finish();
    Frame frame = frame(setting != null);
    // With autosave, releasing the driver's savepoint around a batch would drop ours.
    boolean together = sendsTogether() && saves("NEVER");
    boolean begun = !together;
    frame = together ? frame : begin(frame, setting != null);
    String restore = "";
    try {
      Statement sent;
      if (together && frame != Frame.NONE) {
        String ours = frame.begin + ";" + (setting == null ? "" : setting.change() + ";");
        // Routers read the comments at the start of what is sent.
        sent = sender.send(text.sql().substring(0, text.start()) + ours + text.sql());
        begun = true;
        sent.getMoreResults();
        if (setting != null) {
          restore = setting.restore(sent.getResultSet());
          sent.getMoreResults();
        }
      } else {
        if (setting != null) {
          try (Statement statement = raw.createStatement()) {
            restore = setting.restore(statement.executeQuery(setting.change()));
          }
        }
        sent = sender.send(text.sql());
      }
      ResultSet rows = reader.readFrom(sent);
      open = frame;
      ending.addAll(List.of(frame == Frame.TRANSACTION ? "" : restore, frame.end));
      ending.removeIf(String::isEmpty);
      return rows;
    } catch (SQLException | RuntimeException e) {
      // A failure in the driver comes before anything is sent, and leaves nothing to undo.
      if (begun || state() == State.FAILED) {
        undo(frame, e);
      }
      if (frame == Frame.NONE && state() == State.OPEN) {
        execute(restore);
      }
      throw e;
    }
  }

  /** Ends the frame that {@link #send} has left open, if there is one. */
  void finish() throws SQLException {
    List<String> statements = List.copyOf(ending);
    ending.clear();
    try {
      for (String statement : statements) {
        execute(statement);
      }
    } catch (SQLException e) {
      throw failedToEnd(open, e);
    }
  }

  /**
   * Runs a query that gives up rather than wait for a lock, in a single round trip. Rolling back
   * afterwards also drops its settings, and its locks on the catalogue.
   */
  List<Row> query(String sql, String... parameters) throws SQLException {
    if (!sendsTogether() || !saves("NEVER")) {
      finish();
    }
    boolean ends = !ending.isEmpty();
    boolean alone = ends ? open == Frame.TRANSACTION : !isInTransaction();
    String query = IMPATIENT.formatted(sql);
    if (!sendsTogether()) {
      return run(() -> queries.prepared(alone ? query : sql, parameters));
    }
    List<String> batch = new ArrayList<>(ending);
    ending.clear();
    Rider riding = rider;
    rider = null;
    // In autocommit mode, statements sent together are one transaction.
    batch.add(alone ? "" : Frame.SAVEPOINT.begin);
    batch.addAll(List.of(riding == null ? "" : riding.sql, PLAN_SIMPLY, query));
    batch.add(alone ? "" : Frame.SAVEPOINT.undo);
    batch.removeIf(String::isEmpty);
    try (PreparedStatement statement = raw.prepareStatement(String.join(";", batch))) {
      serverPrepare.decideFor(statement);
      Queries.bind(statement, parameters);
      // A cursor would not outlive the rollback.
      statement.setFetchSize(0);
      statement.execute();
      for (String before : batch.subList(0, batch.indexOf(query))) {
        if (riding != null && before.equals(riding.sql)) {
          riding.answer = Row.allOf(statement.getResultSet()).get(0);
        }
        statement.getMoreResults();
      }
      return Row.allOf(statement.getResultSet());
    } catch (SQLException e) {
      if (ends) {
        // The frame's savepoint and this one have one name, and only one of them is left.
        throw failedToEnd(open, e);
      } else if (state() == State.FAILED) {
        undo(Frame.SAVEPOINT, e);
      }
      throw e;
    }
  }

  /** Runs a query without starting the transaction that the driver is waiting to start. */
  List<Row> queryWithoutBegin(String sql) throws SQLException {
    if (raw.getAutoCommit() || state() != State.IDLE) {
      return state() == State.OPEN ? run(() -> queries.plain(sql)) : queries.plain(sql);
    }
    // A handle that is enlisted in an XA transaction refuses autocommit, even before any BEGIN.
    Connection physical = DriverProbe.physical(raw, PGJDBC);
    physical.setAutoCommit(true);
    try {
      return new Queries(physical).plain(sql);
    } finally {
      physical.setAutoCommit(false);
    }
  }

  /** The statement that lifts a budget is itself under that budget. */
  private SQLException failedToEnd(Frame frame, SQLException failure) {
    if (state() == State.FAILED) {
      undo(frame, failure);
    }
    return Failures.hasState(failure, "57014") ? new TimeLimiter.Overrun(failure) : failure;
  }

  boolean carriesRiders() {
    return sendsTogether();
  }

  /** With prepareThreshold=-1, pgjdbc mixes up the results of statements sent together. */
  private boolean sendsTogether() {
    return state() != State.FAILED && Boolean.FALSE.equals(forcesBinary.read());
  }

  private boolean saves(String mode) {
    return autosave.read() instanceof Enum<?> set && set.name().equals(mode);
  }

  private Frame frame(boolean hasSetting) throws SQLException {
    if (!isInTransaction()) {
      return hasSetting ? Frame.TRANSACTION : Frame.NONE;
    }
    // With autosave=always the driver does the same, and releasing its savepoint would drop ours.
    return state() == State.FAILED || saves("ALWAYS") ? Frame.NONE : Frame.SAVEPOINT;
  }

  /** Begins the frame, or another if a driver that does not tell was in no transaction. */
  private Frame begin(Frame frame, boolean hasSetting) throws SQLException {
    try {
      execute(frame.begin);
      return frame;
    } catch (SQLException e) {
      if (Failures.hasState(e, NO_TRANSACTION)) {
        return begin(hasSetting ? Frame.TRANSACTION : Frame.NONE, hasSetting);
      }
      throw e;
    }
  }

  private void undo(Frame frame, Exception failure) {
    try {
      execute(frame.undo);
    } catch (SQLException e) {
      failure.addSuppressed(e);
    }
  }

  private State state() {
    return transactionState.read() instanceof Enum<?> state
        ? State.valueOf(state.name())
        : State.UNKNOWN;
  }

  private void execute(String sql) throws SQLException {
    // The driver's own savepoints, or its describing ahead, must not come between the parts.
    boolean together = saves("NEVER") && Boolean.FALSE.equals(forcesBinary.read());
    for (String part : together ? new String[] {sql} : sql.split(";", -1)) {
      if (!part.isEmpty()) {
        try (Statement statement = raw.createStatement()) {
          statement.execute(part);
        }
      }
    }
  }
}

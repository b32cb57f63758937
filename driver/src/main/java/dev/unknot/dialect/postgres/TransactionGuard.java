package dev.unknot.dialect.postgres;

import dev.unknot.dialect.DriverProbe;
import dev.unknot.dialect.Engine.Work;
import dev.unknot.dialect.Failures;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Keeps a failure from aborting the caller's transaction, which in PostgreSQL any failure does. */
final class TransactionGuard {
  private static final String BEGIN = "SAVEPOINT unknot_guard";
  private static final String END = "RELEASE SAVEPOINT unknot_guard";
  private static final String UNDO = "ROLLBACK TO SAVEPOINT unknot_guard";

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

  private final Connection raw;
  private final Queries queries;
  private final DriverProbe transactionState;
  private final DriverProbe autosave;
  private final DriverProbe forcesBinary;
  private final EarlyPrepare earlyPrepare;

  TransactionGuard(Connection raw) {
    this.raw = raw;
    this.queries = new Queries(raw);
    this.transactionState = DriverProbe.of(raw, PGJDBC, "getTransactionState");
    this.autosave = DriverProbe.of(raw, PGJDBC, "getAutosave");
    this.forcesBinary = DriverProbe.of(raw, PGJDBC, "getForceBinary");
    this.earlyPrepare = new EarlyPrepare(DriverProbe.of(raw, PGJDBC, "getPrepareThreshold"));
  }

  /** Runs the work under a savepoint if one is needed. A cursor that it opens outlives that. */
  <T> T run(Work<T> work) throws SQLException {
    if (!needsSavepoint() || !begin()) {
      return work.run();
    }
    T result;
    try {
      result = work.run();
    } catch (SQLException | RuntimeException e) {
      undo(e);
      throw e;
    }
    if (state() == State.FAILED) {
      // The work caught a failure itself.
      execute(UNDO);
    }
    execute(END);
    return result;
  }

  /**
   * Runs a query that gives up rather than wait for a lock, in a single round trip. Rolling back
   * afterwards also drops its settings, and its locks on the catalogue.
   */
  List<Row> query(String sql, String... parameters) throws SQLException {
    State state = state();
    boolean alone = state == State.IDLE && raw.getAutoCommit();
    String query = IMPATIENT.formatted(sql);
    // With prepareThreshold=-1, pgjdbc mixes up the results of statements sent together.
    if (state == State.FAILED || !Boolean.FALSE.equals(forcesBinary.read())) {
      return run(() -> queries.prepared(alone ? query : sql, parameters));
    }
    // In autocommit mode, statements sent together are one transaction.
    List<String> batch =
        alone ? List.of(PLAN_SIMPLY, query) : List.of(BEGIN, PLAN_SIMPLY, query, UNDO, END);
    try (PreparedStatement statement = raw.prepareStatement(String.join(";", batch))) {
      earlyPrepare.apply(statement);
      Queries.bind(statement, parameters);
      // A cursor would not outlive the rollback.
      statement.setFetchSize(0);
      statement.execute();
      for (int skipped = 0; skipped < batch.indexOf(query); skipped++) {
        statement.getMoreResults();
      }
      return Row.allOf(statement.getResultSet());
    } catch (SQLException e) {
      if (state() == State.FAILED) {
        undo(e);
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

  private boolean needsSavepoint() throws SQLException {
    State state = state();
    if (state == State.FAILED || (state == State.IDLE && raw.getAutoCommit())) {
      return false;
    }
    // With autosave=always the driver does the same, and releasing its savepoint would drop ours.
    return !(autosave.read() instanceof Enum<?> mode && mode.name().equals("ALWAYS"));
  }

  private boolean begin() throws SQLException {
    try {
      execute(BEGIN);
      return true;
    } catch (SQLException e) {
      if (Failures.hasState(e, NO_TRANSACTION)) {
        return false;
      }
      throw e;
    }
  }

  private void undo(Exception failure) {
    try {
      execute(UNDO);
      execute(END);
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
    try (Statement statement = raw.createStatement()) {
      statement.execute(sql);
    }
  }
}

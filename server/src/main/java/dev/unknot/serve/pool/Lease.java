package dev.unknot.serve.pool;

import dev.unknot.guard.SessionSetting;
import dev.unknot.serve.wire.Parameters;
import dev.unknot.serve.wire.RowFormat;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * A pooled connection in the hands of one client, with at most one statement open on it.
 *
 * <p>A reader's goes back to the pool, rolled back and reset. A writer's is closed instead, because
 * nothing short of that clears all that arbitrary SQL can leave in a session.
 */
public final class Lease {
  /** What a row is taken to need, if its columns have no declared bound. */
  public static final long WIDE_ROW_BYTES = 512 << 10;

  /** Something to do with the connection. */
  @FunctionalInterface
  public interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  /** What is known of a prepared statement before it runs. */
  public record Description(Parameters parameters, List<ColumnMetaData> columns) {}

  private static final int FIRST_FETCH_ROWS = 64;

  private final DatabasePool pool;
  private final Backend backend;
  private final Connection pooled;
  private final Connection connection;
  private final BooleanSupplier givenUp;
  private final boolean reader;
  private final Deque<String> undoing = new ArrayDeque<>();
  private Options options;
  private volatile @Nullable Statement statement;
  private volatile boolean aborted;
  private Watchdog.@Nullable Watch watch;
  private boolean lost;
  private boolean reusable;

  /** Whether a transaction is open only so that a writer's result can stream. */
  private boolean streamingTransaction;

  Lease(DatabasePool pool, Connection pooled, Options options, BooleanSupplier givenUp)
      throws SQLException {
    this.pool = pool;
    this.backend = pool.backend;
    this.pooled = pooled;
    // HikariCP's proxy would undo the guard on return, and close the connection on some errors.
    this.connection = pooled.unwrap(Connection.class);
    this.options = options;
    this.givenUp = givenUp;
    this.reader = options.readOnly();
    this.reusable = reader;
  }

  void begin() throws SQLException {
    cleanUp(
        unused -> {
          if (reader && pool.guarded.add(connection)) {
            pool.guard.enforce(connection);
          } else if (!reader && pool.guarded.remove(connection)) {
            backend.allowWrites(connection);
          }
          // A reader's single statement can be tried again; these cannot.
          if ((!reader || options.needsSnapshot()) && !connection.isValid(5)) {
            throw new SQLException("The connection to the database was lost.", "08006");
          }
          if (reader && backend.readsInTransaction()) {
            // First, so that on PostgreSQL the rollback restores the whole search path.
            connection.setAutoCommit(false);
          }
          options.apply(connection, pool.defaults());
          for (SessionSetting setting : options.settings()) {
            set(setting);
          }
          if (reader ? options.needsSnapshot() : !options.autoCommit()) {
            connection.setAutoCommit(false);
          }
          return true;
        });
  }

  public boolean isReader() {
    return reader;
  }

  /** Whether the database has gone away. */
  public boolean isLost() {
    return lost;
  }

  public boolean isUsable() {
    return !lost && !aborted;
  }

  /** Runs work within the time limit, and for as long as the client wants it. */
  public <T> T run(Work<T> work) throws SQLException {
    return watched(work, givenUp);
  }

  /** Lets a long loop inside {@link #run} end early. */
  public void checkNotStopped() throws SQLException {
    String reason = watch == null ? null : watch.reason();
    if (reason != null) {
      throw new SQLException(reason, "57014");
    }
  }

  /** Changes the options of a writer's connection. */
  public void change(Options changed) throws SQLException {
    run(
        unused -> {
          if (changed.autoCommit()) {
            connection.setAutoCommit(true);
          }
          changed.apply(connection, options);
          connection.setAutoCommit(changed.autoCommit());
          return true;
        });
    options = changed;
  }

  /** Applies a client's setting until the lease ends. Call it inside {@link #run}. */
  public boolean set(SessionSetting setting) throws SQLException {
    String undo = reader ? backend.undoing(connection, setting) : null;
    Backend.execute(connection, setting.sql());
    if (undo != null) {
      undoing.push(undo);
    }
    reusable &= !setting.isScope() || pool.defaults().catalog() != null;
    options = options.with(setting);
    return true;
  }

  /** Opens the statement for a text that the client is allowed. Call it inside {@link #run}. */
  public Statement open(String sql, boolean prepared) throws SQLException {
    admit(sql);
    boolean streaming = backend.config.streaming();
    if (streaming
        && !reader
        && options.autoCommit()
        && backend.needsTransactionToStream(connection)
        && pool.guard.refusal(connection, sql).isEmpty()) {
      connection.setAutoCommit(false);
      streamingTransaction = true;
    }
    Statement opened = prepared ? backend.prepare(connection, sql) : connection.createStatement();
    statement = opened;
    if (streaming) {
      backend.stream(
          connection,
          opened,
          sql,
          Math.min(FIRST_FETCH_ROWS, pool.rowsToReadAhead(WIDE_ROW_BYTES)));
    }
    return opened;
  }

  /** Never fails for a text that the database rejects: its execution will, with more to say. */
  public Description describe(String sql) throws SQLException {
    return run(
        unused -> {
          Parameters parameters = Parameters.guess(sql);
          try {
            admit(sql);
            try (PreparedStatement prepared = connection.prepareStatement(sql)) {
              statement = prepared;
              parameters = Parameters.of(backend.describeMarkers(connection, prepared));
              ResultSetMetaData columns = backend.describeColumns(prepared);
              return new Description(
                  parameters, columns == null ? List.of() : format(columns).columns());
            }
          } catch (SQLException rejected) {
            checkNotStopped();
            if (!connection.isValid(5)) {
              throw rejected;
            }
            return new Description(parameters, List.of());
          } finally {
            statement = null;
          }
        });
  }

  public void bind(
      PreparedStatement prepared, Parameters parameters, List<@Nullable TypedValue> values)
      throws SQLException {
    parameters.bind(prepared, values, backend.style());
  }

  public RowFormat format(ResultSetMetaData meta) throws SQLException {
    return new RowFormat(meta, backend.style(), backend.config.timestamps());
  }

  /** Has the driver read as many rows at a time as there is room for, at this width. */
  public void fetchNext(ResultSet rows, long rowBytes) throws SQLException {
    if (statement != null && backend.config.streaming()) {
      backend.fetchNext(rows, pool.rowsToReadAhead(rowBytes));
    }
  }

  /** Closes the open statement, if there is one, and commits if the client is in autocommit. */
  public void finish() throws SQLException {
    Statement closing = statement;
    if (isUsable() && (closing != null || streamingTransaction)) {
      cleanUp(
          unused -> {
            try {
              if (closing != null) {
                closing.close();
              }
              return true;
            } finally {
              statement = null;
              endStreamingTransaction();
            }
          });
    }
  }

  /** Spares a lease that is about to end from reading the rest of its result. */
  public void abandon() {
    if (backend.drainsOnClose()) {
      abort();
    }
  }

  /** Rolls back and gives the connection up. The lease is of no use afterwards. */
  public void release() {
    boolean returned = false;
    try {
      finish();
      if (isUsable() && cleanUp(unused -> reset())) {
        pooled.close();
        returned = true;
      }
    } catch (SQLException | RuntimeException unfit) {
      // It is replaced below, and closing it rolls back.
    } finally {
      if (!returned) {
        pool.evict(pooled);
      }
    }
  }

  void cancel() {
    try {
      backend.cancel(connection, statement);
    } catch (SQLException | RuntimeException failed) {
      // The watchdog tries again, and then aborts.
    }
  }

  void abort() {
    aborted = true;
    try {
      connection.abort(Runnable::run);
    } catch (SQLException | RuntimeException failed) {
      // The connection is evicted on release in any case.
    }
  }

  private void admit(String sql) throws SQLException {
    backend.screen(sql);
    if (options.readOnly()) {
      Verdicts.Verdict verdict =
          reader
              ? pool.verdicts.on(connection, options, sql)
              : pool.verdicts.afresh(connection, sql);
      if (verdict.refusal() != null) {
        throw new SQLException(
            "This connection is read-only, and the statement is refused: "
                + verdict.refusal()
                + ".",
            "25006");
      }
      reusable &= !verdict.mayLeaveState();
    }
  }

  private void endStreamingTransaction() throws SQLException {
    if (streamingTransaction) {
      streamingTransaction = false;
      try {
        connection.commit();
      } finally {
        connection.setAutoCommit(true);
      }
    }
  }

  /** Whether the connection is again as a new one. */
  private boolean reset() throws SQLException {
    if (!connection.getAutoCommit()) {
      backend.rollBack(connection);
      connection.setAutoCommit(true);
    }
    if (!reusable) {
      return false;
    }
    for (String undo : undoing) {
      Backend.execute(connection, undo);
    }
    if (options.hasScopeOf(pool.defaults())) {
      return true;
    }
    pool.defaults().apply(connection, Options.of(connection));
    return Options.of(connection).hasScopeOf(pool.defaults());
  }

  private <T> T cleanUp(Work<T> work) throws SQLException {
    return watched(work, () -> false);
  }

  private <T> T watched(Work<T> work, BooleanSupplier unwanted) throws SQLException {
    Watchdog.Watch current = pool.watchdog.watch(this, unwanted);
    watch = current;
    try {
      return work.run(connection);
    } catch (SQLException failure) {
      if (current.reason() == null && !aborted && !lost && hasLostConnection(failure)) {
        lost = true;
        pool.replaceAll();
      }
      checkNotStopped();
      throw failure;
    } catch (OutOfMemoryError full) {
      // The driver may have stopped in the middle of a message.
      abort();
      throw full;
    } finally {
      current.end();
      watch = null;
      // A cancel may still be on its way to the database.
      reusable &= current.reason() == null;
    }
  }

  private boolean hasLostConnection(SQLException failure) throws SQLException {
    // Errors in data are the ones that come while a result streams, when no ping can be sent.
    return !String.valueOf(failure.getSQLState()).startsWith("22") && !connection.isValid(5);
  }
}

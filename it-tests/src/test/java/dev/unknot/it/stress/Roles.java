package dev.unknot.it.stress;

import dev.unknot.it.CountingSource;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Query;
import dev.unknot.it.apps.Visitor;
import dev.unknot.it.stress.Ledger.Question;
import dev.unknot.it.stress.Score.Event;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import javax.sql.DataSource;

/** What the threads of a run do, one step at a time. */
final class Roles {
  private final Database database;
  private final DataSource pool;
  private final CountingSource source;
  private final List<Question> questions;
  private final List<Question> cancellable;
  private final Score score;
  private final Connection alterer;
  private final Connection killer;
  private final List<Long> spared;
  private final ReadWriteLock indexes = new ReentrantReadWriteLock(true);
  private int ddlSteps;

  private interface Step {
    void take() throws SQLException;
  }

  Roles(Scratch scratch, DataSource pool, CountingSource source, Score score) throws SQLException {
    this.database = scratch.database();
    this.pool = pool;
    this.source = source;
    this.questions = Ledger.create(scratch);
    // Without a FROM, MySQL's own answer to a cancelled SELECT can be NULL for each subquery.
    this.cancellable =
        questions.stream()
            .filter(it -> database != Database.MYSQL || !it.query().sql().startsWith("SELECT ("))
            .toList();
    this.score = score;
    this.alterer = scratch.raw();
    this.killer = scratch.raw();
    this.spared = List.of(idOf(alterer), idOf(killer));
  }

  /** One step of the thread with this number. The first few disturb the others. */
  void step(int thread, Random random) throws SQLException, InterruptedException {
    switch (thread) {
      case 0 -> alter();
      case 1 -> kill(random);
      case 2 -> timeOut();
      case 3 -> cancelEndless(random);
      case 4, 5 -> readUnderCancel(random);
      case 6, 7 -> holding(indexes.readLock(), () -> transfer(random));
      case 8, 9, 10, 11 -> holding(indexes.readLock(), () -> writeAndRollBack(thread, random));
      default -> read(random);
    }
  }

  /**
   * Keeps DDL and writes apart on H2. It lets an index be made or dropped under an open write,
   * whose rollback then fails and leaves the row for others to see, on its own driver too.
   */
  private void holding(Lock lock, Step step) throws SQLException {
    if (database != Database.H2) {
      step.take();
      return;
    }
    lock.lock();
    try {
      step.take();
    } finally {
      lock.unlock();
    }
  }

  private void read(Random random) throws SQLException {
    Question question = any(questions, random);
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(random.nextBoolean());
      try (PreparedStatement statement = prepare(connection, question.query())) {
        check(question.query(), question.answer(), statement.executeQuery());
      }
    }
  }

  /** The cancel may come before, during or after Unknot's own calls and the statement. */
  private void readUnderCancel(Random random) throws SQLException {
    Question question = any(cancellable, random);
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = prepare(connection, question.query())) {
      CompletableFuture<?> cancel = cancelAfter(statement, random.nextInt(5));
      try {
        check(question.query(), question.answer(), statement.executeQuery());
      } finally {
        cancel.join();
      }
    }
  }

  private void transfer(Random random) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(Ledger.TRANSFER.formatted(random.nextInt(Ledger.CUSTOMERS)));
      score.count(Event.TRANSFER);
    }
  }

  /** The transaction must see its own row, and no other thread ever may. */
  private void writeAndRollBack(int thread, Random random) throws SQLException {
    Query query = any(questions, random).query();
    try (Connection connection = pool.getConnection();
        Statement insert = connection.createStatement()) {
      connection.setAutoCommit(false);
      insert.executeUpdate(
          "INSERT INTO purchase VALUES (%d, %d, 1, 500)"
              .formatted(-thread, random.nextInt(Ledger.CUSTOMERS)));
      try (PreparedStatement statement = prepare(connection, query);
          PreparedStatement original =
              prepare(connection, query.withSql("/* unknot:off */ " + query.sql()))) {
        check(query, Answer.read(original.executeQuery()), statement.executeQuery());
      }
      connection.rollback();
      score.count(Event.ROLLBACK);
    }
  }

  private void timeOut() throws SQLException, InterruptedException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      runEndless(statement, 1, Event.TIMEOUT);
    } finally {
      Thread.sleep(2000);
    }
  }

  private void cancelEndless(Random random) throws SQLException, InterruptedException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      if (database == Database.POSTGRES) {
        // The server may drop an early cancel, and pgjdbc sends no second one at the timeout.
        connection.setAutoCommit(false);
        statement.execute("SET LOCAL statement_timeout = '3s'");
      }
      CompletableFuture<?> cancel = cancelAfter(statement, 20 + random.nextInt(200));
      try {
        // No driver remembers a cancel that came too early.
        runEndless(statement, 2, Event.CANCEL);
      } finally {
        cancel.join();
      }
    } finally {
      Thread.sleep(500);
    }
  }

  private void runEndless(Statement statement, int timeout, Event event) throws SQLException {
    statement.setQueryTimeout(timeout);
    long start = System.nanoTime();
    try {
      statement.executeQuery(Ledger.ENDLESS).next();
      score.fault("The endless statement gave an answer.");
    } catch (SQLException e) {
      boolean timedOut = System.nanoTime() - start >= TimeUnit.SECONDS.toNanos(timeout);
      if (timedOut == (event == Event.TIMEOUT)) {
        score.count(event);
      }
      throw e;
    } finally {
      // H2 applies a timeout to the whole session.
      if (database == Database.H2) {
        statement.setQueryTimeout(0);
      }
    }
  }

  private void alter() throws SQLException, InterruptedException {
    Thread.sleep(200);
    List<String> round = Ledger.ddl(database);
    try (Statement statement = alterer.createStatement()) {
      holding(indexes.writeLock(), () -> statement.execute(round.get(ddlSteps % round.size())));
      ddlSteps++;
      score.count(Event.DDL);
    }
  }

  /** Ends one of the pool's sessions, which are the only others in the run's own database. */
  private void kill(Random random) throws SQLException, InterruptedException {
    Thread.sleep(400);
    if (database == Database.H2) {
      // Its ABORT_SESSION can leave a transaction behind that fails other sessions.
      source.closeOldest();
      score.count(Event.KILL);
      return;
    }
    boolean postgres = database == Database.POSTGRES;
    String sessions =
        postgres
            ? "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
                + " AND backend_type = 'client backend'"
            : "SELECT id FROM information_schema.processlist WHERE db = DATABASE()";
    List<Long> victims =
        numbers(killer, sessions).stream().filter(id -> !spared.contains(id)).toList();
    if (victims.isEmpty()) {
      return;
    }
    try (Statement statement = killer.createStatement()) {
      String kill = postgres ? "SELECT pg_terminate_backend(%d)" : "KILL %d";
      statement.execute(kill.formatted(any(victims, random)));
      score.count(Event.KILL);
    } catch (SQLException e) {
      score.count("kill missed");
    }
  }

  private long idOf(Connection connection) throws SQLException {
    String function =
        switch (database) {
          case H2 -> "SESSION_ID()";
          case POSTGRES -> "pg_backend_pid()";
          default -> "CONNECTION_ID()";
        };
    return numbers(connection, "SELECT " + function).get(0);
  }

  private void check(Query query, Answer expected, ResultSet rows) throws SQLException {
    boolean rewritten = Visitor.isRewritten(rows);
    Comparison.of(database, true)
        .between(expected, Answer.read(rows))
        .ifPresentOrElse(
            difference ->
                score.fault("Wrong answer, rewritten " + rewritten + ": " + query + difference),
            () -> score.count(rewritten ? Event.RIGHT_ANSWER_FROM_A_REWRITE.name() : "as written"));
  }

  private static PreparedStatement prepare(Connection connection, Query query) throws SQLException {
    // A text that met DDL is left alone for seconds, so new texts keep the rewrites coming.
    String edition = " /* " + System.currentTimeMillis() / 500 + " */";
    PreparedStatement statement = connection.prepareStatement(query.sql() + edition);
    query.parameters().get(0).bind(statement, 1);
    return statement;
  }

  private static CompletableFuture<?> cancelAfter(Statement statement, int milliseconds) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            statement.cancel();
          } catch (SQLException e) {
            // Its connection has been killed.
          }
        },
        CompletableFuture.delayedExecutor(milliseconds, TimeUnit.MILLISECONDS));
  }

  private static List<Long> numbers(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return Answer.read(statement.executeQuery(sql)).rows().stream()
          .map(row -> ((Number) row.get(0)).longValue())
          .toList();
    }
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}

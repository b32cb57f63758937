package dev.unknot.it.writes;

import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Jdbc;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.cases.CaseFile;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write beside a second connection, which has changed a row that it meets, or wants one. */
class WriteConcurrencyTest {
  private static final String NOT_IN = "id NOT IN (SELECT member_id FROM sale)";
  private static final String UNSOLD =
      "DELETE FROM member WHERE team_id NOT IN (SELECT team_id FROM sale)";
  private static final String GROUPED =
      "UPDATE member SET score = score + 1 WHERE team_id IN"
          + " (SELECT team_id FROM sale GROUP BY team_id HAVING SUM(amount) > 0)";
  private static final String BACKFILL =
      "WITH totals AS (SELECT member_id, COUNT(*) AS n FROM sale GROUP BY member_id) UPDATE member"
          + " SET score = (SELECT n FROM totals WHERE totals.member_id = member.id), note = note || '!'"
          + " WHERE id IN (SELECT member_id FROM totals)";
  private static final String ONE_TEAM =
      "UPDATE sale SET amount = 0 WHERE team_id IN (SELECT id FROM team WHERE id = 2)";
  private static final String SOME_TEAMS =
      "DELETE FROM sale WHERE team_id IN (SELECT id FROM team WHERE name > 'c')";

  /** Each is a write, and what another transaction has done when it starts. */
  private static final List<List<String>> RACES =
      List.of(
          List.of(UNSOLD, "UPDATE member SET team_id = 1 WHERE id = 4"),
          List.of(UNSOLD, "UPDATE member SET team_id = 8 WHERE id = 4"),
          List.of(GROUPED, "UPDATE member SET team_id = 2 WHERE id = 1"),
          List.of(GROUPED, "UPDATE member SET score = 50 WHERE id = 1"),
          List.of(BACKFILL, "UPDATE member SET note = 'new' WHERE id = 1"),
          List.of(BACKFILL, "UPDATE member SET id = 7 WHERE id = 1"));

  private static final List<String> PROBES =
      List.of(
          "UPDATE team SET name = 'x' WHERE id = 1",
          "UPDATE team SET name = 'x' WHERE id = 2",
          "UPDATE team SET name = 'x' WHERE id = 3",
          "INSERT INTO team VALUES (8, 'pink')",
          "UPDATE member SET note = 'x' WHERE id = 1",
          "UPDATE member SET note = 'x' WHERE id = 5",
          "INSERT INTO member VALUES (8, 1, 8, 0, 'h')",
          "UPDATE sale SET amount = 1 WHERE id = 1",
          "DELETE FROM sale WHERE id = 5",
          "INSERT INTO sale VALUES (9, 4, 3, 1)");

  @OnEachDatabase
  void aRowThatChangesMeanwhileEndsAsWithTheRawDriver(Database database) throws Exception {
    assumeTrue(database != Database.SQLITE);
    try (Scratch scratch = filled(database)) {
      Racer racer = new Racer(scratch);
      Connection raw = scratch.raw();
      Connection swapped = scratch.forced();
      for (int level : List.of(TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ)) {
        for (List<String> race : RACES) {
          if (database == Database.POSTGRES || !race.get(0).equals(BACKFILL)) {
            Effect original = racer.race(raw, level, race.get(0), race.get(1));
            Effect ours = racer.race(swapped, level, race.get(0), race.get(1));

            assertThat(original.differenceOf(ours, Comparison.of(database, false)))
                .as("%s at level %d", race, level)
                .isEmpty();
            assertThat(ours.rewritten() || ours.result().failed())
                .as("%s is rewritten", race)
                .isTrue();
          }
        }
      }
    }
  }

  /** The reason why no such form is sent, and the proof that the race above can be lost. */
  @Test
  void theTextbookAntiJoinDeletesARowThatPostgresWouldKeep() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = filled(Database.POSTGRES)) {
      Racer racer = new Racer(scratch);
      String moves = RACES.get(0).get(1);
      String antiJoin =
          "DELETE FROM member m WHERE NOT EXISTS (SELECT 1 FROM sale s WHERE s.team_id = m.team_id)";

      assertThat(
              racer.race(scratch.raw(), TRANSACTION_READ_COMMITTED, UNSOLD, moves).result().rows())
          .containsExactly(List.of(1));
      assertThat(
              racer
                  .race(scratch.raw(), TRANSACTION_READ_COMMITTED, antiJoin, moves)
                  .result()
                  .rows())
          .containsExactly(List.of(2));
    }
  }

  @OnEachDatabase
  void aFormBlocksNothingThatTheOriginalLetsPass(Database database) throws Exception {
    assumeTrue(
        database == Database.MARIADB
            || database == Database.POSTGRES
            || database == Database.MYSQL);
    List<String> writes =
        new ArrayList<>(
            List.of(UNSOLD, GROUPED, "INSERT INTO idle SELECT id, 0 FROM member WHERE " + NOT_IN));
    writes.addAll(database == Database.MARIADB ? List.of(ONE_TEAM, SOME_TEAMS) : List.of());
    try (Scratch scratch = filled(database)) {
      Connection raw = scratch.raw();
      Connection swapped = scratch.forced();
      Connection other = scratch.raw();
      long before = Effect.rewrites();
      for (int level : List.of(TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ)) {
        for (String write : writes) {
          assertThat(blocked(swapped, level, write, other, database))
              .as("%s at level %d", write, level)
              .isSubsetOf(blocked(raw, level, write, other, database));
        }
      }
      assertThat(Effect.rewrites() - before).isEqualTo(database == Database.MYSQL ? 5 : 6);
    }
  }

  /** The reason why that form needs the user's leave. */
  @Test
  void mariaDbsJoinLocksARowThatTheOriginalDoesNot() throws Exception {
    assumeTrue(Database.MARIADB.available());
    try (Scratch scratch = filled(Database.MARIADB)) {
      Connection raw = scratch.raw();
      assumeTrue(raw.getMetaData().getDatabaseMajorVersion() < 11);

      Connection allowed = scratch.unknot("unknot.mode=always", "unknot.writes=any-locks");
      String write = SOME_TEAMS;
      int level = TRANSACTION_REPEATABLE_READ;

      assertThat(blocked(raw, level, write, scratch.raw(), Database.MARIADB))
          .doesNotContain(PROBES.get(2));
      assertThat(blocked(allowed, level, write, scratch.raw(), Database.MARIADB))
          .contains(PROBES.get(2));
    }
  }

  @OnEachDatabase
  void nothingIsRewrittenInASerializableTransaction(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Scratch scratch = filled(database)) {
      Connection swapped = scratch.forced();
      swapped.setTransactionIsolation(TRANSACTION_SERIALIZABLE);
      swapped.setAutoCommit(false);

      assertThat(Explanation.of(swapped, Query.of(UNSOLD)).reason()).contains("SERIALIZABLE");
      assertThat(Effect.of(swapped, Query.of(UNSOLD), List.of()).rewritten()).isFalse();
    }
  }

  /** InnoDB takes its snapshot at the first plain read, which none of ours may be. */
  @OnEachDatabase
  void aWriteTakesNoSnapshotThatTheOriginalWouldNot(Database database) throws Exception {
    assumeTrue(database.isMySqlFamily());
    try (Scratch scratch = filled(database)) {
      Connection swapped = scratch.forced();
      swapped.setAutoCommit(false);
      long before = Effect.rewrites();
      Jdbc.run(swapped, UNSOLD);
      scratch.execute("INSERT INTO idle VALUES (1, 1)");

      assertThat(Answer.of(swapped, "SELECT id FROM idle").rows()).hasSize(1);
      swapped.rollback();
      // Once more in a transaction that has begun: with a form that is known, and with a new text.
      Jdbc.run(swapped, "DELETE FROM ticket", UNSOLD, GROUPED);
      scratch.execute("INSERT INTO idle VALUES (2, 1)");

      assertThat(Answer.of(swapped, "SELECT id FROM idle").rows()).hasSize(2);
      assertThat(Effect.rewrites() - before).isEqualTo(database == Database.MYSQL ? 2 : 3);
      swapped.rollback();
    }
  }

  /** A transaction of SQLite's that has read first does not wait for the write lock, but fails. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sqliteWaitsForAnotherWriter(boolean autoCommit) throws Exception {
    assumeTrue(Database.SQLITE.available());
    try (Scratch scratch = filled(Database.SQLITE)) {
      Connection swapped = scratch.forced();
      Jdbc.run(swapped, "PRAGMA busy_timeout = 60000");
      swapped.setAutoCommit(autoCommit);
      Connection other = scratch.raw();
      other.setAutoCommit(false);
      Jdbc.run(other, "INSERT INTO sale VALUES (9, 4, 3, 1)");
      long before = Effect.rewrites();
      CompletableFuture<Answer> write =
          CompletableFuture.supplyAsync(() -> Effect.run(swapped, Query.of(UNSOLD)));

      assertThatThrownBy(() -> write.get(500, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      other.commit();
      assertThat(write.get().rows()).containsExactly(List.of(1));
      assertThat(Effect.rewrites()).isEqualTo(before + 1);
    }
  }

  /** With a NULL in the set, NOT IN deletes nothing, and the form from before would delete rows. */
  @OnEachDatabase
  void aFormIsNotSentOnceItsFactsHaveChanged(Database database) throws Exception {
    try (Scratch scratch = filled(database)) {
      Connection swapped = scratch.forced();
      swapped.setAutoCommit(false);
      assertThat(Effect.of(swapped, Query.of(UNSOLD), List.of()).rewritten()).isTrue();
      scratch.execute(
          "DROP TABLE sale", "CREATE TABLE sale (team_id INT)", "INSERT INTO sale VALUES (NULL)");

      assertThat(Effect.of(swapped, Query.of(UNSOLD), List.of()).result().rows())
          .containsExactly(List.of(0));
    }
  }

  @Test
  void aWriteThatWaitsForDdlIsCheckedAfterIt() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = filled(Database.POSTGRES)) {
      Connection swapped = scratch.forced();
      Jdbc.run(swapped, UNSOLD);
      scratch.execute("INSERT INTO member VALUES (5, 9, 5, 0, 'e')");
      Connection migration = scratch.raw();
      migration.setAutoCommit(false);
      Jdbc.run(
          migration,
          "ALTER TABLE sale ALTER team_id DROP NOT NULL",
          "INSERT INTO sale VALUES (9, 1, NULL, 1)");
      CompletableFuture<Answer> write =
          CompletableFuture.supplyAsync(() -> Effect.run(swapped, Query.of(UNSOLD)));
      Racer racer = new Racer(scratch);
      while (!write.isDone() && !racer.isWaiting()) {
        Thread.sleep(10);
      }
      migration.commit();

      assertThat(write.get().rows()).containsExactly(List.of(0));
    }
  }

  @Test
  void aNewTriggerIsNoticed() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = filled(Database.POSTGRES)) {
      // With a foreign key, its entry in pg_class already says that it has triggers.
      scratch.execute("CREATE TABLE card (member_id INT REFERENCES member)");
      Connection swapped = scratch.forced();
      swapped.setAutoCommit(false);
      assertThat(Effect.of(swapped, Query.of(GROUPED), List.of()).rewritten()).isTrue();
      scratch.execute(
          "CREATE TRIGGER same BEFORE UPDATE ON member FOR EACH ROW"
              + " EXECUTE FUNCTION suppress_redundant_updates_trigger()");

      assertThat(Effect.of(swapped, Query.of(GROUPED), List.of()).rewritten()).isFalse();
    }
  }

  private static Scratch filled(Database database) throws SQLException {
    Scratch scratch = database.scratch();
    scratch.execute(CaseFile.load("writes/forms.sql").setupOn(database));
    return scratch;
  }

  /** The probes that would have to wait while the write's transaction is open. */
  private static List<String> blocked(
      Connection writer, int level, String write, Connection other, Database database)
      throws SQLException {
    writer.setTransactionIsolation(level);
    writer.setAutoCommit(false);
    Jdbc.run(writer, write);
    other.setAutoCommit(false);
    List<String> blocked = new ArrayList<>();
    for (String probe : PROBES) {
      try {
        Jdbc.run(other, impatient(probe, database));
      } catch (SQLException e) {
        if (!Set.of(1205, 3572).contains(e.getErrorCode()) && !"55P03".equals(e.getSQLState())) {
          throw e;
        }
        blocked.add(probe);
      }
      other.rollback();
    }
    writer.rollback();
    return blocked;
  }

  /** MySQL waits a second at least, so there a change is stood in for by a lock on its row. */
  private static String[] impatient(String probe, Database database) {
    String lock =
        probe.replaceAll(
            "^(?:UPDATE|DELETE FROM) (\\w+) .*(WHERE .*)", "SELECT * FROM $1 $2 FOR UPDATE NOWAIT");
    return switch (database) {
      case POSTGRES -> new String[] {"SET lock_timeout = 50", probe};
      case MARIADB -> new String[] {"SET innodb_lock_wait_timeout = 0", probe};
      default -> new String[] {"SET innodb_lock_wait_timeout = 1", lock};
    };
  }

  /** Lets a write wait for another transaction's change, commits that, and restores the rows. */
  private record Racer(Database database, Connection other, Connection watcher) {
    Racer(Scratch scratch) throws SQLException {
      this(scratch.database(), scratch.raw(), scratch.raw());
    }

    Effect race(Connection writer, int level, String write, String change) throws Exception {
      if (database == Database.H2) {
        Jdbc.run(writer, "SET LOCK_TIMEOUT 60000");
      }
      writer.setTransactionIsolation(level);
      writer.setAutoCommit(false);
      other.setAutoCommit(false);
      Jdbc.run(other, change);
      FutureTask<Effect> effect =
          new FutureTask<>(() -> Effect.of(writer, Query.of(write), List.of("member")));
      new Thread(effect).start();
      while (!effect.isDone() && !isWaiting()) {
        Thread.sleep(10);
      }
      assertThat(effect).as("the write waits").isNotDone();
      other.commit();
      Effect done = effect.get();
      Jdbc.run(
          other,
          "DELETE FROM member",
          "INSERT INTO member VALUES (1,1,1,0,'a'),(2,1,2,0,'b'),(3,2,3,0,'c'),(4,3,4,0,'d'),(5,9,5,0,'e')");
      other.commit();
      return done;
    }

    /** InnoDB reads the latest rows, so there it is enough that the write has begun. */
    private boolean isWaiting() {
      String waiters =
          switch (database) {
            case H2 -> "SELECT 1 FROM INFORMATION_SCHEMA.SESSIONS WHERE BLOCKER_ID IS NOT NULL";
            case POSTGRES ->
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
            default ->
                "SELECT 1 FROM information_schema.PROCESSLIST WHERE DB = DATABASE()"
                    + " AND INFO REGEXP '^(UPDATE|DELETE FROM) member'";
          };
      return !Answer.of(watcher, waiters).rows().isEmpty();
    }
  }
}

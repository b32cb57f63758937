package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.api.Rules;
import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shadow mode and capture, as an application meets them. */
class ShadowTest {
  private static final Logger LOGGER = Logger.getLogger("dev.unknot.shadow");
  private static final String SHADOW = "unknot.mode=shadow";

  private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();
  private final BlockingQueue<String> log = new LinkedBlockingQueue<>();
  private final Handler handler =
      new Handler() {
        @Override
        public void publish(LogRecord record) {
          // An earlier test's thread may still complain that its database is gone.
          if (!earlierThreads.contains(Thread.currentThread())) {
            log.add(record.getMessage());
          }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @TempDir Path folder;

  @BeforeEach
  void listen() {
    LOGGER.setLevel(Level.ALL);
    LOGGER.setUseParentHandlers(false);
    LOGGER.addHandler(handler);
    Rules.register(Fixture.WRONG_RULE);
  }

  @AfterEach
  void stopListening() {
    Rules.unregister(Fixture.WRONG_RULE);
    Rules.unregister(Fixture.ENDLESS_RULE);
    LOGGER.removeHandler(handler);
    LOGGER.setUseParentHandlers(true);
    LOGGER.setLevel(null);
  }

  @OnEachDatabase
  void answersFromTheOriginalAndLogsAMismatchThatCompareReproduces(Database database)
      throws Exception {
    Path capture = folder.resolve("capture.jsonl");
    Statistics before = Statistics.current();
    try (Scratch scratch = Fixture.create(database)) {
      Connection connection =
          scratch.unknot(
              SHADOW,
              "unknot.capture=" + capture,
              "unknot.capture.millis=60000",
              "unknot.capture.values=true");
      PreparedStatement query =
          connection.prepareStatement("SELECT id, note FROM ledger\nWHERE note <> ?");
      query.setString(1, "secret");
      assertThat(count(query.executeQuery())).isEqualTo(3);
      assertThat(nextComparison())
          .contains(
              "Shadow mismatch", "1 row only in A", "lose-a-row", "ledger\\nWHERE", "setString")
          .doesNotContain("secret", "private", "\n");
      Compare run = Compare.run(folder, scratch.unknotUrl(SHADOW), Files.readString(capture));
      assertThat(run.verdicts()).as(run.out() + run.err()).containsExactly("different");

      assertThat(count(connection, "SELECT note FROM ledger WHERE id = 1")).isEqualTo(1);
      assertThat(nextComparison()).contains("same answer");
    }
    assertThat(Statistics.current())
        .returns(before.mismatches() + 1, Statistics::mismatches)
        .returns(before.rewritten(), Statistics::rewritten)
        .returns(before.timeSaved(), Statistics::timeSaved);
  }

  @Test
  void takesASlowQueryThatShowsNoSubquery() throws Exception {
    Rules.unregister(Fixture.WRONG_RULE);
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute(
          "CREATE TABLE t AS SELECT X AS id, MOD(X, 50) AS k FROM SYSTEM_RANGE(1, 1000)",
          "ANALYZE",
          "CREATE VIEW v AS SELECT id, (SELECT COUNT(*) FROM t i WHERE i.k = o.k) AS n FROM t o");
      assertThat(count(scratch.unknot(SHADOW, "unknot.shadow.seconds=60"), "SELECT id, n FROM v"))
          .isEqualTo(1000);
      assertThat(nextComparison()).contains("same answer", "FROM V");
    }
  }

  @OnEachDatabase
  void skipsWhatAnotherConnectionCouldNotSee(Database database) throws Exception {
    try (Scratch scratch = Fixture.create(database)) {
      Connection temporary = scratch.unknot(SHADOW);
      temporary.createStatement().execute("CREATE TEMPORARY TABLE own (a INT)");
      count(temporary, "SELECT id AS in_session FROM ledger");
      Connection connection = scratch.unknot(SHADOW);
      connection.setAutoCommit(false);
      connection.createStatement().execute("INSERT INTO ledger VALUES (4, 'new')");
      assertThat(count(connection, "SELECT id AS in_transaction FROM ledger")).isEqualTo(4);
      connection.commit();
      count(connection, "SELECT id AS afterwards FROM ledger");
      // The queue keeps its order, so the others were never in it.
      assertThat(nextComparison()).contains("afterwards");
    }
  }

  @OnEachDatabase
  void cutsOffASlowRewriteAtItsTimeout(Database database) throws Exception {
    Rules.register(Fixture.ENDLESS_RULE);
    try (Scratch scratch = Fixture.create(database)) {
      Connection connection = scratch.unknot(SHADOW, "unknot.shadow.seconds=0.5");
      assertThat(count(connection, "SELECT id AS stalled FROM item")).isEqualTo(6);
      assertThat(nextComparison()).containsAnyOf("ran past the timeout", "cut off", "too slow");
    }
  }

  @OnEachDatabase
  void neitherHoldsUpNorFailsTheApplication(Database database) throws Exception {
    Rules.register(Fixture.ENDLESS_RULE);
    try (Scratch scratch = Fixture.create(database)) {
      Connection connection =
          scratch.unknot(SHADOW, "unknot.shadow.seconds=3600", "unknot.shadow.sample=1");
      Fixture.STALLS.drainPermits();
      count(connection, "SELECT id AS stalled FROM item");
      assertThat(Fixture.STALLS.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
      for (int more = 0; more < 200; more++) {
        assertThat(count(connection, "SELECT id FROM ledger WHERE id = 1")).isEqualTo(1);
      }
      // This needs the lock that the comparison would hold for an hour.
      connection.createStatement().execute("DROP TABLE item");
      assertThat(nextComparison()).contains("STALLED");
      for (int queued = 0; queued < 64; queued++) {
        assertThat(nextComparison()).contains("same answer");
      }
      count(connection, "SELECT id AS after_the_queue FROM ledger");
      assertThat(nextComparison()).contains("after_the_queue");
    }
  }

  @OnEachDatabase
  void capturesDistinctQueriesWithValuesOnlyOnRequest(Database database) throws Exception {
    try (Scratch scratch = Fixture.create(database)) {
      for (boolean values : List.of(false, true)) {
        Path file = folder.resolve(values + ".jsonl");
        Connection connection =
            scratch.unknot(
                "unknot.capture=" + file,
                "unknot.capture.millis=0",
                "unknot.capture.values=" + values);
        connection.createStatement().execute("UPDATE item SET grp = grp");
        count(connection, "SELECT id FROM item WHERE id IN (1, 2)");
        count(connection, "select id from item where id in (3)");
        PreparedStatement query =
            connection.prepareStatement(Fixture.CORRELATED + " WHERE label <> ? AND id < ?");
        query.setString(1, "se\"cret\\");
        query.setLong(2, 4);
        ResultSet rows = query.executeQuery();
        assertThat(rows.getStatement()).isSameAs(query);
        assertThat(query.getConnection()).isSameAs(connection);
        assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
        assertThat(count(rows)).isEqualTo(3);

        String captured = Files.readString(file);
        assertThat(captured.contains("cret")).isEqualTo(values);
        Compare run = Compare.run(folder, scratch.unknotUrl("unknot.mode=always"), captured);
        assertThat(run.verdicts())
            .as(run.out())
            .containsExactly("unchanged", values ? "same" : "skipped");
      }
    }
  }

  @Test
  void capturesOnlyWhatIsSlowAndKeepsOtherFiles() throws Exception {
    Path file = folder.resolve("slow.jsonl");
    Path other = Files.writeString(folder.resolve("notes.txt"), "mine");
    try (Scratch scratch = Fixture.create(Database.H2)) {
      Connection connection = scratch.unknot("unknot.capture=" + file, "unknot.capture.millis=900");
      count(connection, "SELECT 1");
      Statement statement = connection.createStatement();
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(Fixture.endless()))
          .isInstanceOf(SQLException.class);
      assertThat(Files.readAllLines(file)).singleElement().asString().contains("t15");

      assertThatThrownBy(() -> scratch.unknot("unknot.capture=" + other))
          .hasMessageContaining("unknot.capture");
      assertThat(other).hasContent("mine");
      assertThatThrownBy(() -> scratch.unknot("unknot.shadow.sample=2"))
          .hasMessageContaining("from 0 to 1");
    }
  }

  private String nextComparison() throws InterruptedException {
    String line = log.poll(30, TimeUnit.SECONDS);
    assertThat(line).as("a line in the log").isNotNull();
    // A side connection that was ended under a comparison says so, once in a JVM.
    return line.contains("could not be made: SQLState 08003") ? nextComparison() : line;
  }

  private static int count(Connection connection, String sql) throws SQLException {
    return count(connection.createStatement().executeQuery(sql));
  }

  private static int count(ResultSet rows) throws SQLException {
    try (rows) {
      int count = 0;
      while (rows.next()) {
        count++;
      }
      return count;
    }
  }
}

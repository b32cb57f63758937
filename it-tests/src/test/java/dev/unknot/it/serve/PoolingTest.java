package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Who holds a pooled connection, for how long, and what the next borrower finds. */
class PoolingTest {
  private static final String ALL = "SELECT n FROM numbers ORDER BY n";
  private static final String SMALL_FRAMES = "limit.frame-rows=100";
  private static final String ONE_CONNECTION = "database.db.pool-size=1";

  @Test
  void twoHundredIdleClientsFitAPoolOfTen() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served = Served.of(scratch, "database.db.pool-size=10")) {
      for (int i = 0; i < 200; i++) {
        Connection client = served.connect();
        client.setAutoCommit(i % 2 == 0);
        assertThat(client.prepareStatement("SELECT COUNT(*) FROM numbers").executeQuery().next())
            .isTrue();
      }
      assertThat(served.metric("unknot_server_connections")).isEqualTo(200);
      assertThat(served.connectionsInUse()).isZero();
    }
  }

  @OnEachDatabase
  void aReaderHoldsAConnectionOnlyWhileItsResultIsOpen(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, SMALL_FRAMES);
        Connection client = served.connect()) {
      Statement statement = client.createStatement();
      ResultSet rows = statement.executeQuery(ALL);
      assertThat(served.connectionsInUse()).isOne();
      assertThat(Sql.readInOrder(rows, 1)).isEqualTo(1000);
      assertThat(served.connectionsInUse()).isZero();
      statement.executeQuery(ALL);
      statement.setMaxRows(150);
      assertThat(Sql.readInOrder(statement.executeQuery(ALL), 1)).isEqualTo(150);
      statement.executeQuery(ALL);
      statement.close();
      assertThat(served.connectionsInUse()).isZero();
    }
  }

  @OnEachDatabase
  void resultsOutliveTheStatementsThatComeBetween(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, SMALL_FRAMES, ONE_CONNECTION, Served.WRITABLE)) {
      scratch.execute("CREATE TABLE log (n INT)");
      for (boolean readOnly : new boolean[] {true, false}) {
        try (Connection client = served.connect()) {
          client.setReadOnly(readOnly);
          ResultSet outer = client.createStatement().executeQuery(ALL);
          if (!readOnly) {
            Sql.run(client, "INSERT INTO log VALUES (1)");
            assertThat(Sql.one(scratch.raw(), "SELECT COUNT(*) FROM log")).isEqualTo("1");
          }
          assertThat(Sql.readInOrder(client.createStatement().executeQuery(ALL), 1))
              .isEqualTo(1000);
          assertThat(Sql.readInOrder(outer, 1)).isEqualTo(1000);
        }
      }
    }
  }

  @Test
  void aResultTooLargeToSetAsideFailsInsteadOfEndingEarly() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served = Served.of(scratch, SMALL_FRAMES, ONE_CONNECTION, "limit.spool-size=1KB");
        Connection client = served.connect()) {
      ResultSet outer = client.createStatement().executeQuery(ALL);
      Sql.run(client, "SELECT 1");
      assertThat(Sql.state(() -> Sql.readInOrder(outer, 1))).isEqualTo("54000");
    }
  }

  @OnEachDatabase
  void aWritersStateDoesNotReachTheNextBorrower(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, ONE_CONNECTION, Served.WRITABLE)) {
      try (Connection first = served.connect()) {
        Sql.run(
            first,
            (database == Database.H2 ? "CREATE LOCAL" : "CREATE")
                + " TEMPORARY TABLE mine (a INT)");
        Sql.run(first, "BEGIN", "DELETE FROM numbers", "SELECT * FROM mine");
      }
      try (Connection second = served.connect()) {
        assertThat(Sql.one(second, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
        assertThat(Answer.of(second, "SELECT * FROM mine").failed()).isTrue();
      }
    }
  }

  @OnEachDatabase
  void aReadersStateDoesNotReachTheNextBorrower(Database database) throws Exception {
    assumeTrue(database != Database.SQLITE);
    String[] setUpLeaveAndLook =
        switch (database) {
          case POSTGRES ->
              new String[] {
                "CREATE FUNCTION mark() RETURNS text LANGUAGE sql AS 'SELECT pg_advisory_lock(7);"
                    + " SELECT set_config(''work_mem'', ''77MB'', false)'",
                "SELECT mark()",
                "SELECT CONCAT(current_setting('work_mem'), current_setting('search_path'),"
                    + " current_setting('transaction_isolation'), (SELECT COUNT(*) FROM pg_locks"
                    + " WHERE locktype = 'advisory' AND pid = pg_backend_pid()))"
              };
          case H2 ->
              new String[] {
                "CREATE SCHEMA other",
                "SELECT 1",
                "SELECT CURRENT_SCHEMA || ISOLATION_LEVEL FROM INFORMATION_SCHEMA.SESSIONS"
              };
          default ->
              new String[] {
                "CREATE FUNCTION mark() RETURNS INT DETERMINISTIC RETURN @tenant := 7",
                "SELECT mark()",
                "SELECT CONCAT_WS(' ', @tenant, DATABASE())"
              };
        };
    try (Scratch scratch = database.scratch()) {
      scratch.execute(setUpLeaveAndLook[0]);
      try (Served served = Served.of(scratch, ONE_CONNECTION);
          Connection first = served.connect();
          Connection second = served.connect()) {
        String before = Sql.one(second, setUpLeaveAndLook[2]);
        Sql.run(first, setUpLeaveAndLook[1]);
        first.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        if (database.isMySqlFamily()) {
          first.setCatalog("information_schema");
        } else {
          first.setSchema(database == Database.H2 ? "OTHER" : "information_schema");
        }
        assertThat(Sql.one(first, setUpLeaveAndLook[2])).isNotEqualTo(before);
        assertThat(Sql.one(second, setUpLeaveAndLook[2])).isEqualTo(before);
      }
    }
  }

  @Test
  void aReadersSnapshotLastsUntilItsCommit() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch);
        Connection client = served.connect()) {
      client.setAutoCommit(false);
      client.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
      scratch.execute("DELETE FROM numbers");
      assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
      client.commit();
      assertThat(served.connectionsInUse()).isZero();
      assertThat(Sql.one(client, "SELECT COUNT(*) FROM numbers")).isEqualTo("0");
      client.commit();
    }
  }

  @OnEachDatabase
  void writersCommitAndRollBack(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, Served.WRITABLE);
        Connection client = served.connect()) {
      PreparedStatement early = client.prepareStatement("DELETE FROM numbers WHERE n = 1000");
      client.setAutoCommit(false);
      early.executeUpdate();
      assertThat(Sql.state(client::rollback))
          .as("a rollback that comes too late")
          .isEqualTo("25000");
      Sql.run(client, "DELETE FROM numbers", "SELECT n FROM numbers", "SELECT (SELECT 1)");
      client.rollback();
      Statement batch = client.createStatement();
      batch.addBatch("DELETE FROM numbers WHERE n < 3");
      batch.addBatch("DELETE FROM numbers WHERE n = 3");
      assertThat(batch.executeBatch()).containsExactly(2, 1);
      client.commit();
      assertThat(Sql.one(scratch.raw(), "SELECT COUNT(*) FROM numbers")).isEqualTo("996");
    }
  }

  @Test
  void silentClientsAreSweptAndBusyOnesAreNot() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.H2);
        Served served =
            Served.of(
                scratch,
                Served.WRITABLE,
                "database.db.pool-size=3",
                "limit.frame-rows=10",
                "limit.idle-hold=1s");
        Connection busy = served.connect();
        Connection reader = served.connect();
        Connection writer =
            DriverManager.getConnection(served.jdbcUrl(";transparent_reconnection=true"))) {
      busy.setReadOnly(true);
      reader.setReadOnly(true);
      writer.setAutoCommit(false);
      Sql.run(writer, "INSERT INTO numbers VALUES (0)");
      ResultSet left = reader.createStatement().executeQuery(ALL);
      ResultSet rows = busy.createStatement().executeQuery(ALL);
      int read = 0;
      for (; served.metric("unknot_server_swept") < 2; read++) {
        assertThat(rows.next()).isTrue();
        Thread.sleep(5);
      }
      assertThat(Sql.readInOrder(rows, read + 1)).isEqualTo(1000);
      assertThat(served.connectionsInUse()).isZero();
      assertThat(Sql.state(() -> Sql.readInOrder(left, 1))).isEqualTo("24000");
      assertThat(Sql.state(writer::commit)).isEqualTo("08003");
      assertThat(Sql.one(reader, "SELECT COUNT(*) FROM numbers")).isEqualTo("1000");
    }
  }

  @Test
  void anExpiredConnectionIsNotSilentlyReopened() throws Exception {
    try (Scratch scratch = Database.H2.scratch();
        Served served = Served.of(scratch, "limit.idle-hold=250ms", "limit.idle-connection=250ms");
        Connection client =
            DriverManager.getConnection(served.jdbcUrl(";transparent_reconnection=true"))) {
      Sql.await(() -> served.metric("unknot_server_connections") == 0);
      assertThat(Sql.state(() -> Sql.run(client, "SELECT 1"))).isEqualTo("08003");
    }
  }
}

package dev.unknot.it.engine;

import static dev.unknot.it.Database.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.dialect.Engine;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the engine behaves in and around PostgreSQL's transactions. */
class PostgresTransactionTest {
  @BeforeEach
  void needsPostgres() {
    assumeTrue(POSTGRES.available());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "autosave=never",
        "autosave=always",
        "autosave=always&cleanupSavepoints=true",
        "autosave=conservative&cleanupSavepoints=true",
        "preferQueryMode=simple",
        "prepareThreshold=0",
        "prepareThreshold=-1",
        "stringtype=unspecified",
        "defaultRowFetchSize=1"
      })
  void survivesFailuresUnderAnyDriverSettings(String settings) throws SQLException {
    try (Scratch scratch = POSTGRES.scratch(settings)) {
      scratch.execute("CREATE TABLE t (a int UNIQUE, b int)");
      Client client = Client.of(scratch);
      for (String begin : List.of("SELECT 'no transaction'", "BEGIN", "COMMIT; SELECT 1")) {
        client.raw().setAutoCommit(!begin.startsWith("COMMIT"));
        client.execute(begin, "DELETE FROM t", "INSERT INTO t VALUES (1)");
        // Often enough for the driver to prepare on the server.
        for (int i = 0; i < 7; i++) {
          assertThat(client.keys("t")).containsExactly("a");
          assertThat(client.find("elsewhere.public.t")).isEmpty();
          assertThat(SessionTest.failureOf(client, "SELECT 1 / 0").getSQLState())
              .isEqualTo("22012");
          assertThat(client.engine().guarded(() -> client.value("SELECT a FROM t"))).isEqualTo("1");
        }
        assertThat(client.value("SHOW lock_timeout")).isEqualTo("0");
        assertThat(client.value("SHOW plan_cache_mode")).isEqualTo("auto");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5})
  void plansItsCheckOnceUnlessPreparingIsForbidden(int threshold) throws SQLException {
    try (Scratch scratch = POSTGRES.scratch("prepareThreshold=" + threshold)) {
      Client client = Client.of(scratch);
      client.find("t");

      String prepared = "SELECT count(*) FROM pg_prepared_statements WHERE statement ~ 'to_regcl'";
      assertThat(client.value(prepared + " AND statement !~ 'pg_prepared'"))
          .isEqualTo(threshold == 0 ? "0" : "1");
    }
  }

  @Test
  void startsNoTransaction() throws SQLException {
    try (Scratch scratch = POSTGRES.scratch()) {
      scratch.execute("CREATE TABLE t (a int)");
      Client observer = Client.of(scratch.raw(), "observer");
      Connection raw = scratch.raw();
      raw.setAutoCommit(false);
      Client client = Client.of(raw, scratch.name());
      String busy =
          "SELECT count(*) FROM pg_stat_activity"
              + " WHERE datname = current_database() AND state LIKE 'idle in%'";
      assertThat(observer.value(busy)).isEqualTo("0");
      assertThat(raw.getAutoCommit()).isFalse();

      raw.setAutoCommit(true);
      client.holds(client.factsOf("t", "elsewhere.public.t"));
      assertThat(observer.value(busy)).isEqualTo("0");
    }
  }

  @Test
  void keepsAGuardedCursorStreaming() throws SQLException {
    try (Scratch scratch = POSTGRES.scratch()) {
      Client client = Client.of(scratch);
      client.raw().setAutoCommit(false);
      try (Statement statement = client.raw().createStatement()) {
        statement.setFetchSize(10);
        // Fails at the hundredth row, so it would fail at once if it did not stream.
        String sql = "SELECT 1 / (100 - i) FROM generate_series(1, 100) i";
        ResultSet result = client.engine().guarded(() -> statement.executeQuery(sql));
        for (int row = 0; row < 90; row++) {
          assertThat(result.next()).isTrue();
          if (row == 15) {
            assertThat(client.find("elsewhere.public.t")).isEmpty();
          }
        }
        assertThatThrownBy(result::next).hasMessageContaining("division by zero");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t ADD COLUMN c int",
        "ALTER TABLE t ALTER a DROP NOT NULL",
        "ALTER TABLE t RENAME a TO c",
        "DROP INDEX one_b",
        "CREATE TABLE heir () INHERITS (t)",
        "DROP TABLE t; CREATE TABLE t (a int NOT NULL, b int)"
      })
  void seesDdlThatItsSnapshotDoesNot(String ddl) throws SQLException {
    try (Scratch scratch = POSTGRES.scratch()) {
      scratch.execute(
          "CREATE TABLE t (a int NOT NULL, b int)", "CREATE UNIQUE INDEX one_b ON t (b)");
      Client client = Client.of(scratch);
      client.execute("BEGIN ISOLATION LEVEL REPEATABLE READ");
      Engine.Facts facts = client.factsOf("t");
      assertThat(client.holds(facts)).isTrue();

      scratch.execute(ddl);

      assertThat(client.holds(facts)).isFalse();
      assertThat(client.find("t")).isEmpty();
      client.execute("COMMIT");
      assertThat(client.find("t")).isPresent();
    }
  }

  @Test
  void seesAFunctionReplacedAfterItsSnapshot() throws SQLException {
    try (Scratch scratch = POSTGRES.scratch()) {
      scratch.execute("CREATE FUNCTION f() RETURNS int STABLE LANGUAGE sql AS 'SELECT 1'");
      Client client = Client.of(scratch);
      client.execute("BEGIN ISOLATION LEVEL REPEATABLE READ");
      Engine.Facts facts = client.factsOfRoutine("f");

      scratch.execute("ALTER FUNCTION f() VOLATILE");

      assertThat(client.holds(facts)).isFalse();
      assertThat(client.routine("f")).isEqualTo(Routine.UNKNOWN);
    }
  }

  @Test
  @Timeout(60)
  void neitherWaitsForALockNorTrustsWhatIsBehindIt() throws SQLException {
    try (Scratch scratch = POSTGRES.scratch()) {
      scratch.execute("CREATE TABLE t (a int)", "CREATE VIEW v AS SELECT a FROM t");
      Client client = Client.of(scratch);
      Client migration = Client.of(scratch);
      Engine.Facts facts = client.factsOf("t");

      migration.execute("BEGIN", "LOCK TABLE t");
      assertThat(client.holds(facts)).isFalse();
      assertThat(client.find("v")).isEmpty();
      client.execute("BEGIN");
      assertThat(client.holds(facts)).isFalse();

      migration.execute("ROLLBACK");
      assertThat(client.holds(facts)).isTrue();
    }
  }

  @Test
  void allowsNoFallbackAfterATimeoutOrASerializationFailure() throws SQLException {
    try (Scratch scratch = POSTGRES.scratch()) {
      scratch.execute("CREATE TABLE t (a int)", "INSERT INTO t VALUES (1)");
      Client client = Client.of(scratch);
      client.execute("BEGIN ISOLATION LEVEL REPEATABLE READ", "SELECT * FROM t");
      scratch.execute("UPDATE t SET a = 2");
      SQLException conflict = SessionTest.failureOf(client, "SELECT a FROM t FOR UPDATE");
      client.execute("SET statement_timeout = 300");
      SQLException timeout = SessionTest.failureOf(client, "SELECT pg_sleep(60)");

      assertThat(List.of(conflict, timeout))
          .noneMatch(client.engine()::allowsFallback)
          .extracting(SQLException::getSQLState)
          .containsExactly("40001", "57014");
    }
  }
}

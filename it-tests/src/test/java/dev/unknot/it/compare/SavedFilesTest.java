package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts as people save them. */
class SavedFilesTest {
  @TempDir Path folder;

  private static List<String> rows(Compare run) {
    return run.json().findValuesAsText("rows");
  }

  @OnEachDatabase
  void aStatementRunsInTheSchemaThatItsScriptChose(Database database) throws Exception {
    assumeTrue(database != Database.SQLITE);
    try (Scratch scratch = Fixture.create(database);
        Scratch second = database.scratch()) {
      String other = database.isMySqlFamily() ? second.name() : "other";
      if (!database.isMySqlFamily()) {
        scratch.execute("CREATE SCHEMA other");
      }
      scratch.execute("CREATE TABLE " + other + ".item AS SELECT 1 AS id, 1 AS grp");
      String choose =
          database == Database.POSTGRES
              ? "SET search_path TO "
              : database == Database.H2 ? "SET SCHEMA " : "USE ";
      Path later =
          Files.writeString(folder.resolve("later.sql"), choose + other + ";" + Fixture.CORRELATED);
      Compare run =
          Compare.run(
              folder,
              scratch.unknotUrl("unknot.mode=always"),
              "%s; %s; %1$s".formatted(Fixture.CORRELATED, choose + other),
              later.toString());
      assertThat(run.verdicts()).as(run.out()).containsExactly("same", "same", "same");
      assertThat(rows(run)).containsExactly("1", "1", "6", "6", "1", "1");
    }
  }

  @Test
  void otherWaysToSetAPostgresSessionAreFollowed() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = Fixture.create(Database.POSTGRES)) {
      scratch.execute("CREATE SCHEMA other", "CREATE TABLE other.item AS SELECT 1 AS id");
      String script =
          """
          SET statement_timeout = 1; SET client_encoding = 'UTF8';
          SELECT pg_catalog.set_config('search_path', 'other, public', false); TABLE item;
          RESET ALL; TABLE item;
          SET LOCAL search_path = other; TABLE item; COMMIT; TABLE item;
          SET TIME ZONE 'Asia/Tokyo'; SELECT 1 WHERE current_setting('TimeZone') = 'Asia/Tokyo';
          """;
      Compare run = Compare.run(folder, scratch.url(), script);
      assertThat(rows(run)).as(run.out()).containsExactly("1", "6", "1", "null", "6", "1");
    }
  }

  @OnEachDatabase
  void whatFollowsASettingThatCannotBeRepeatedIsSkipped(Database database) throws Exception {
    try (Scratch scratch = Fixture.create(database)) {
      for (String change :
          List.of(
              "USE nowhere",
              "CREATE TEMPORARY TABLE item (id INT)",
              "SET @a = (SELECT 1)",
              "\\c other\n")) {
        Compare run = Compare.run(folder, scratch.url(), change + "; SELECT id FROM item");
        assertThat(run.verdicts()).as(run.out()).containsOnly("skipped");
        assertThat(run.out()).contains("it follows", "Nothing was checked");
        assertThat(run.exitCode()).isOne();
      }
      assertThat(Compare.run(folder, scratch.url(), "SELECT nothing FROM item").exitCode()).isOne();
    }
  }

  @OnEachDatabase
  void aSettingCannotLetAWriteThrough(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Scratch scratch = Fixture.create(database)) {
      boolean postgres = database == Database.POSTGRES;
      scratch.execute(
          "CREATE FUNCTION wipe() RETURNS INT "
              + (postgres
                  ? "LANGUAGE sql AS 'DELETE FROM item; SELECT 1'"
                  : "DETERMINISTIC BEGIN DELETE FROM item; RETURN 1; END"));
      String script =
          postgres
              ? "SET default_transaction_read_only = off; SELECT wipe()"
              : "SET transaction_read_only = 0; SELECT wipe(); SET sql_mode = 'NO_BACKSLASH_ESCAPES'; SET @a = 'x\\', @b = wipe() -- '; SELECT 1";
      assertThat(Compare.run(folder, scratch.url(), script).verdicts()).containsOnly("skipped");
      ResultSet left = scratch.raw().createStatement().executeQuery("SELECT COUNT(*) FROM item");
      assertThat(left.next() ? left.getInt(1) : 0).isEqualTo(6);
    }
  }

  @OnEachDatabase
  void namedMarkersAndALeadingExplainWork(Database database) throws Exception {
    String script =
        """
        -- params: high=5 | low=2
        EXPLAIN ANALYZE SELECT id, ':low' FROM item WHERE id > :low AND id < :high AND grp <> :low + 1;
        -- params: 1 | 3
        EXPLAIN (ANALYZE, BUFFERS) SELECT id FROM item WHERE id>:low AND id<:high;
        explain format=tree SELECT id FROM item WHERE id > :low;
        EXPLAIN ANALYZE DELETE FROM item;
        """;
    try (Scratch scratch = Fixture.create(database)) {
      Compare run = Compare.run(folder, scratch.url(), script, "--param=other=1", "--param=low=2");
      assertThat(rows(run)).as(run.out()).containsExactly("2", "1", "4", "null");
    }
  }

  @Test
  void valuesPastedFromALogWork() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    String script =
        """
        -- params: happy | 2024-01-31 10:00:00.123456+02 | {1,2}
        SELECT * FROM t WHERE mood = ? AND at = ? AND id = ANY (?);
        -- parameters: $1 = '2024-01-31 08:00:00.123456 UTC', $2 = 'happy', $3 = 'a|b', $4 = NULL
        SELECT (ARRAY[1, 2])[1:id], id::text FROM t WHERE mood = $2 AND at = $1 AND doc ? $3 AND $4 IS NULL;
        -- params: $1 = 'day', $2 = 't'
        SELECT date_trunc($1, at) FROM t WHERE $2 GROUP BY date_trunc($1, at);
        -- params: timestamptz:2024-01-31 10:00:00.123456+02
        SELECT * FROM t WHERE at = ?;
        """;
    try (Scratch scratch = Database.POSTGRES.scratch()) {
      scratch.execute(
          "CREATE TYPE mood AS ENUM ('happy')",
          "CREATE TABLE t AS SELECT 1 id, 'happy'::mood, timestamptz '2024-01-31 08:00:00.123456Z' AS at, '{\"a|b\": 1}'::jsonb doc");
      Compare run = Compare.run(folder, scratch.url(), script);
      assertThat(rows(run)).as(run.out() + run.err()).containsExactly("1", "1", "1", "1");
    }
  }

  @Test
  void aFileThatCannotBeReadIsNamedAndItsFolderStillRuns() throws Exception {
    Path scripts = Files.createDirectory(folder.resolve("scripts"));
    Files.writeString(scripts.resolve("a.sql"), "SELECT 'caf\u00e9'", StandardCharsets.ISO_8859_1);
    Files.writeString(scripts.resolve("b.sql"), "-- params: int:x\nSELECT ?");
    Files.writeString(scripts.resolve("c.sql"), "SELECT 1; SELECT 2");
    Files.writeString(scripts.resolve("d.csv"), "id,name\n1,ann\n");
    Files.writeString(scripts.resolve("e.log.gz"), "not packed");
    for (String command : List.of("compare", "compare", "explain")) {
      Compare run = Compare.of(command, scripts, "jdbc:h2:mem:", scripts.toString());
      assertThat(run.exitCode()).as(run.err()).isZero();
      assertThat(run.verdicts())
          .hasSize(2)
          .containsOnly(command.equals("explain") ? "explained" : "unchanged");
      assertThat(run.out())
          .contains(
              "a.sql: it is not UTF-8",
              "b.sql:2: 'x' is not a valid int",
              "d.csv: it is no log",
              "e.log.gz: Not in GZIP");
    }
  }

  @Test
  void theSavingCountsUnchangedStatementsToo() throws Exception {
    try (Scratch scratch = Database.H2.scratch()) {
      String slow = "SELECT MAX(x * 0) m FROM SYSTEM_RANGE(1, 300000);";
      Compare run =
          Compare.against(
              folder,
              scratch.url(),
              slow + slow,
              "SELECT CAST(0 AS BIGINT) m;" + slow,
              "--runs",
              "3");
      double first = run.statement(0).at("/a/time/median_ms").asDouble();
      double second = run.statement(1).at("/a/time/median_ms").asDouble();
      assertThat(run.json().at("/saving/total_ms").asDouble()).isEqualTo(first + second);
      assertThat(run.json().at("/saving/saved_ms").asDouble())
          .isStrictlyBetween(first / 2, first + second);
    }
  }
}

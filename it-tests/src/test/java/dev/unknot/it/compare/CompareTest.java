package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unknot.api.Rules;
import dev.unknot.cli.Main;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.io.BufferedReader;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code unknot compare} from its files to its exit code. */
public class CompareTest {
  private static final AtomicInteger CALLS = new AtomicInteger();

  @TempDir Path folder;

  @OnEachDatabase
  void comparesAndTimesRewritesAndGoesOnAfterBadStatements(Database database) throws Exception {
    String script =
        """
        SELEC 1;;
        SELECT nothing FROM item;
        -- name: counts
        -- params: 1 | text:x;y
        -- params: int:5 | null:text
        %s WHERE id > ? AND COALESCE(?, 'a;') <> '' ORDER BY n;
        SELECT id FROM item WHERE id = ?;
        /* unknot:off */ %s
        """
            .formatted(Fixture.CORRELATED, Fixture.CORRELATED);
    try (Scratch scratch = Fixture.create(database)) {
      Compare run =
          Compare.run(folder, scratch.unknotUrl("unknot.mode=always"), script, "--runs", "3");
      assertThat(run.verdicts())
          .as(run.out() + run.err())
          .containsExactly("skipped", "failed", "same", "same", "skipped", "unchanged");
      assertThat(run.exitCode()).isZero();
      assertThat(run.json().path("version").asInt()).isEqualTo(1);
      JsonNode counts = run.statement(2);
      assertThat(counts.path("name").asText()).isEqualTo("counts #1");
      assertThat(counts.path("rules")).isNotEmpty();
      assertThat(counts.at("/b/sql")).isNotEqualTo(counts.at("/a/sql"));
      assertThat(counts.at("/b/rows").asInt()).isEqualTo(5);
      assertThat(counts.at("/b/time/runs_ms")).hasSize(3);
      for (String plan : List.of("/a/plan", "/b/plan", "/a/database_plan", "/b/database_plan")) {
        assertThat(counts.at(plan).asText()).isNotBlank().doesNotStartWith("Not available");
      }
      assertThat(run.out()).doesNotContain("\u001B");
    }
  }

  @OnEachDatabase
  void catchesAWrongCustomRule(Database database) throws Exception {
    Rules.register(Fixture.WRONG_RULE);
    try (Scratch scratch = Fixture.create(database)) {
      Compare run =
          Compare.run(
              folder,
              scratch.url(),
              "SELECT id, note FROM ledger;".repeat(8),
              "--runs",
              "2",
              "--propose=" + folder.resolve("control"));
      assertThat(Files.readString(folder.resolve("control")))
          .contains("ban " + run.statement(0).path("id").asText())
          .doesNotContain("pin ");
      // An application would soon be back at the original, which is no slower.
      assertThat(run.verdicts()).hasSize(8).containsOnly("different");
      assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(1);
      assertThat(run.out()).contains("DIFFERENT", "A: (2, 'private')");
      assertThat(run.statement(0).path("rules").toString()).contains("lose-a-row");
    } finally {
      Rules.unregister(Fixture.WRONG_RULE);
    }
  }

  @Test
  void checksTheFormsThatTheEstimatesDoNotFavour() throws Exception {
    try (Scratch scratch = Fixture.create(Database.H2)) {
      Compare run = Compare.run(folder, scratch.url(), Fixture.CORRELATED);
      assertThat(run.verdicts()).containsExactly("unchanged");
      assertThat(run.json().findValuesAsText("answer")).hasSizeGreaterThan(1).containsOnly("same");

      Rules.register(Fixture.WRONG_RIVALS_RULE);
      run = Compare.run(folder, scratch.unknotUrl("unknot.mode=always"), Fixture.CORRELATED);
      assertThat(run.json().findValuesAsText("answer"))
          .as(run.out())
          .startsWith("same")
          .endsWith("different");
      assertThat(run.verdicts()).containsExactly("different");
      assertThat(run.exitCode()).isOne();
    } finally {
      Rules.unregister(Fixture.WRONG_RIVALS_RULE);
    }
  }

  @OnEachDatabase
  void neverWrites(Database database) throws Exception {
    try (Scratch scratch = Fixture.create(database)) {
      String script =
          """
          DROP TABLE ledger; DELETE FROM item; COMMIT; SET TRANSACTION READ WRITE;
          SELECT * FROM OLD TABLE (DELETE FROM item);
          WITH d AS (DELETE FROM item RETURNING id) SELECT * FROM d;
          """;
      String function =
          database == Database.POSTGRES
              ? "LANGUAGE sql AS 'DELETE FROM item; SELECT 1'"
              : "DETERMINISTIC BEGIN DELETE FROM item; RETURN 1; END";
      if (!database.isEmbedded()) {
        scratch.execute("CREATE FUNCTION wipe() RETURNS INT " + function);
        script += "SELECT wipe()";
      }
      Compare run = Compare.run(folder, scratch.url(), script);
      assertThat(run.verdicts()).as(run.out()).hasSizeGreaterThan(5).containsOnly("skipped");
      ResultSet left =
          scratch.raw().createStatement().executeQuery("SELECT COUNT(*) FROM item, ledger");
      assertThat(left.next() ? left.getInt(1) : 0).isEqualTo(18);
    }
  }

  @OnEachDatabase
  void showsATimeoutAsMoreThanAndGoesOn(Database database) throws Exception {
    String quick = "SELECT MAX(id + id + id) AS m FROM item";
    try (Scratch scratch = Fixture.create(database)) {
      Compare run =
          Compare.against(
              folder,
              scratch.url(),
              quick + ";" + quick,
              Fixture.endless() + ";" + quick,
              "--timeout=0.7",
              "--runs",
              "3",
              "--fail-on-slowdown");
      assertThat(run.verdicts()).as(run.out()).containsExactly("not_comparable", "same");
      assertThat(run.out()).containsPattern("B more than 700 ms; more than [\\d,.]+x slower");
      assertThat(run.exitCode()).isEqualTo(1);
    }
  }

  /** An H2 function that counts its calls. */
  public static int counted(int value) {
    CALLS.incrementAndGet();
    return value;
  }

  @Test
  void keepsH2FromReusingAResult() throws Exception {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    try (Connection open = DriverManager.getConnection(url)) {
      open.createStatement()
          .execute(
              "CREATE TABLE t AS SELECT 1 a; CREATE ALIAS counted DETERMINISTIC FOR '%s.counted'"
                  .formatted(CompareTest.class.getName()));
      Compare.against(folder, url, "SELECT counted(a) a FROM t", "SELECT a FROM t", "--runs", "9");
      assertThat(CALLS).hasValueGreaterThan(9);
    }
  }

  @Test
  void readsAFolderInEveryEncodingAndNamesWhatItCannotRun() throws Exception {
    Path scripts = Files.createDirectory(folder.resolve("scripts"));
    for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
      Files.writeString(
          scripts.resolve(encoding + ".SQL"),
          "\uFEFF-- a; b\r\nSELECT 1 WHERE ? = '\u00E9;'\r\n",
          Charset.forName(encoding));
    }
    Compare run =
        Compare.run(
            folder, "jdbc:sqlite::memory:", "SELECT\u00A01", "--param=\u00E9;", scripts.toString());
    assertThat(run.json().findValuesAsText("rows"))
        .as(run.err())
        .containsExactly("1", "1", "1", "null");
    assertThat(run.out()).contains("UTF-16LE.SQL:2", "no-break space");
  }

  @Test
  void exitsWithTwoForBadUsageOrNoConnection() throws Exception {
    String url = "jdbc:h2:mem:";
    Map<String, Compare> runs =
        Map.of(
            "Cannot connect",
            Compare.run(folder, "jdbc:sqlite:" + folder.resolve("none.db"), "SELECT 1"),
            "holds no statement",
            Compare.run(folder, url, "-- nothing\n;"),
            "a.sql:2: 'x' is not a valid int",
            Compare.run(folder, url, "-- params: int:x\nSELECT ?"),
            "it has 1 and the input has 2",
            Compare.against(folder, url, "SELECT 1; SELECT 2", "SELECT 1"),
            "would replace a script",
            Compare.run(folder, url, "SELECT 1", "--report", folder.resolve("a.sql").toString()),
            "--timeout must be",
            Compare.run(folder, url, "SELECT 1", "--timeout=0"));
    runs.forEach(
        (message, run) -> {
          assertThat(run.err()).contains(message);
          assertThat(run.exitCode()).isEqualTo(2);
        });
  }

  @Test
  void writesTheReportWhenInterrupted() throws Exception {
    assumeTrue(File.separatorChar == '/', "Windows ends a process without a signal");
    Path json = folder.resolve("stopped.json");
    try (Scratch scratch = Fixture.create(Database.SQLITE)) {
      Process process =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Main.class.getName(),
                  "compare",
                  "--url=" + scratch.url(),
                  "--json=" + json,
                  "-")
              .redirectErrorStream(true)
              .start();
      try (BufferedReader out = process.inputReader()) {
        try (var in = process.outputWriter()) {
          in.write("SELECT 1;\n" + Fixture.endless());
        }
        assertThat(out.lines().anyMatch(line -> line.startsWith("stdin:1"))).isTrue();
        // The JVM treats SIGTERM as it does Ctrl-C, and the handle leaves the pipes open.
        process.toHandle().destroy();
        assertThat(out.lines().toList()).contains("Stopped after 1 of 2 statements.");
      } finally {
        process.destroyForcibly().waitFor();
      }
      JsonNode report = new ObjectMapper().readTree(json.toFile());
      assertThat(report.path("complete").asBoolean(true)).isFalse();
      assertThat(report.path("statements")).hasSize(1);
    }
  }
}

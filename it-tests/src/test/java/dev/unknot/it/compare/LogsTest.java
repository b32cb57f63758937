package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unknot.dialect.Lexicon;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.run.control.Fingerprint;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.io.TempDir;

/** {@code compare} and {@code explain} on what real servers have recorded. */
class LogsTest {
  private static final String HEAVY = "COUNT(";

  @TempDir Path folder;

  @OnEachDatabase
  void readsWhatTheServerRecorded(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    boolean postgres = database == Database.POSTGRES;
    try (Logs logs = new Logs(database)) {
      logs.work();
      // First, since the comparisons are recorded too.
      List<Path> files = new ArrayList<>();
      for (String name :
          postgres ? List.of("all.log", "all.csv", "all.json") : List.of("slow.log")) {
        files.add(logs.copy(name, folder));
      }
      Path export = export(logs);
      checkDigests(
          logs, Compare.of("compare", folder, logs.url, "--runs=0", "--statistics", "--top=200"));
      checkDigests(
          logs,
          Compare.of("compare", folder, logs.url, "--runs=0", "--top=200", export.toString()));
      for (Path file : files) {
        checkLog(logs, file);
        checkDamage(logs, file);
      }
      checkSaving(logs, files.get(0));
      checkProduction(logs);
      if (postgres) {
        checkOtherLogging(logs);
      }
    }
  }

  private void checkLog(Logs logs, Path file) throws Exception {
    Compare run = Compare.of("compare", folder, logs.url, "--runs=0", gzipped(file).toString());
    assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
    assertThat(run.json().path("unread")).isEmpty();
    assertThat(run.json().findValues("load"))
        .isSortedAccordingTo(Comparator.comparing(load -> -load.path("share").asDouble()));
    JsonNode slow = Logs.find(run, HEAVY);
    assertThat(slow.at("/load/calls").asInt()).isEqualTo(Logs.SLOW_CALLS);
    assertThat(slow.path("verdict").asText()).isEqualTo("same");
    assertThat(slow.path("forms").findValuesAsText("answer"))
        .contains("same")
        .doesNotContain("different");
    assertThat(slow.at("/b/rows").asInt()).isEqualTo(900);
    try (Connection connection = logs.connect()) {
      assertThat(slow.path("id").asText())
          .isEqualTo(Fingerprint.of(Lexicon.of(connection).words(Logs.SLOW)).id());
    }
    if (logs.database == Database.POSTGRES) {
      assertThat(slow.at("/values/0/type").asText()).isEqualTo("int");
      assertThat(slow.at("/values/1/value").asText()).isEqualTo(Logs.ODD_TEXT);
    }
    assertThat(Logs.find(run, "WHERE id IN").at("/load/calls").asInt()).isEqualTo(3);
    assertThat(Logs.find(run, "WHERE tier").at("/a/rows").asInt()).isEqualTo(7);
    assertThat(run.json().toString()).doesNotContain("UPDATE orders");
    // The default prefix does not name the database.
    if (!file.endsWith("all.log")) {
      assertThat(run.json().at("/log/elsewhere").asInt()).isPositive();
      assertThat(run.json().toString()).doesNotContain("in another database");
    }
  }

  private void checkDamage(Logs logs, Path file) throws Exception {
    String whole = Files.readString(file);
    Path damaged = folder.resolve("damaged");
    // A disk fills up in the middle of an entry, and the log goes on later.
    int cut = file.endsWith("all.log") ? 0 : whole.indexOf("UPDATE orders") + 9;
    Files.writeString(
        damaged, whole.substring(0, cut) + "\n" + (cut == 0 ? "noise\n" : "") + whole);
    Files.write(
        damaged,
        whole.replace("id < 8", "id < 9 -- \u00ff").getBytes("ISO-8859-1"),
        StandardOpenOption.APPEND);
    Compare run = Compare.of("explain", folder, logs.url, damaged.toString());
    assertThat(run.json().findValuesAsText("cause"))
        .as(run.out())
        .hasSize(2)
        .contains("it is not UTF-8");
    assertThat(run.out()).containsPattern("Could not read .*damaged:\\d+");
    assertThat(run.verdicts()).contains("explained").doesNotContain("same", "unchanged");
    assertThat(Logs.find(run, HEAVY).path("rewritten").asBoolean()).isTrue();
  }

  private void checkSaving(Logs logs, Path file) throws Exception {
    Compare run =
        Compare.of(
            "compare",
            folder,
            logs.url,
            "--runs=3",
            "--top=1",
            "--verdicts=" + folder.resolve("verdicts"),
            "--propose=" + folder.resolve("control"),
            file.toString());
    JsonNode slow = Logs.find(run, HEAVY);
    double share = slow.at("/load/share").asDouble() * (1 - 1 / slow.at("/gain/ratio").asDouble());
    assertThat(run.json().at("/saving/share").asDouble())
        .isCloseTo(share, within(1e-9))
        .isStrictlyBetween(0.0, 1.0);
    assertThat(run.out()).containsPattern("Unknot would save [\\d.]+% of this database's time");
  }

  /** Two applications start from what the comparison has written. */
  private void checkProduction(Logs logs) throws Exception {
    Path control = folder.resolve("control");
    Path bans = folder.resolve("bans");
    String id = Files.readString(control).replaceFirst("(?s).*\npin (\\S+) .*", "$1");
    assertThat(Files.readString(control) + Files.readString(folder.resolve("verdicts")))
        .doesNotContain("odd");
    String log = logs.database == Database.POSTGRES ? "all.log" : "slow.log";
    int before =
        Files.readString(logs.copy(log, Files.createDirectory(folder.resolve("before")))).length();
    try (Application auto =
            new Application(
                logs.url,
                Logs.SLOW,
                "unknot.verdicts=" + folder.resolve("verdicts"),
                "unknot.control=" + bans);
        Application approved =
            new Application(
                logs.url, Logs.SLOW, "unknot.mode=approved", "unknot.control=" + control)) {
      for (int run = 0; run < 3; run++) {
        assertThat(auto.rewrites()).isTrue();
        assertThat(approved.rewrites()).isTrue();
      }
      // The database has seen the id, and no trial of the original.
      Compare seen = Compare.of("explain", folder, logs.url, since(before, logs, log).toString());
      assertThat(seen.json().findValuesAsText("sql"))
          .anyMatch(sql -> sql.contains("unknot:id " + id));
      assertThat(seen.json().findValuesAsText("id")).doesNotContain(id);

      Files.writeString(control, "ban " + id, StandardOpenOption.APPEND);
      Files.writeString(bans, "ban " + id);
      Thread.sleep(1100);
      assertThat(auto.rewrites()).isFalse();
      assertThat(approved.rewrites()).isFalse();
    }
    assertThat(
            Compare.of("compare", folder, logs.url, "--propose=" + control, "--statistics").err())
        .contains("it exists");
  }

  private Path since(int start, Logs logs, String name) throws Exception {
    Path copy = logs.copy(name, Files.createDirectory(folder.resolve("after")));
    return Files.writeString(copy, Files.readString(copy).substring(start));
  }

  private static void checkDigests(Logs logs, Compare run) {
    assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
    JsonNode slow = Logs.find(run, HEAVY);
    assertThat(slow.at("/load/calls").asInt()).isEqualTo(Logs.SLOW_CALLS);
    assertThat(slow.at("/load/total_ms").asDouble()).isBetween(10.0, 600_000.0);
    assertThat(slow.path("rewritten").asBoolean()).as(slow.path("why").asText()).isTrue();
    // MySQL alone keeps a sample with its values.
    if (logs.database == Database.MYSQL) {
      assertThat(slow.path("verdict").asText()).isEqualTo("same");
    } else {
      assertThat(slow.path("verdict").asText()).isEqualTo("explained");
      assertThat(run.out()).contains("there are no values for it, so it was not run");
    }
  }

  /** Another prefix, verbose messages, times in lines of their own, and a search path. */
  private void checkOtherLogging(Logs logs) throws Exception {
    try (Connection admin = logs.connect()) {
      Logs.run(
          admin,
          "CREATE SCHEMA tenant",
          "CREATE TABLE tenant.orders AS SELECT 1 AS total",
          "ALTER SYSTEM SET log_line_prefix = '%t:%r:%u@%d:[%p]:'",
          "ALTER SYSTEM SET log_error_verbosity = verbose",
          "ALTER SYSTEM SET log_statement = 'all'",
          "SELECT pg_reload_conf()");
      while (!isReloaded(logs)) {
        Thread.sleep(20);
      }
    }
    Files.writeString(logs.server.logFolder().resolve("all.log"), "");
    logs.work();
    try (Connection tenant = logs.connect();
        Connection other = logs.connect()) {
      Logs.run(tenant, "SET search_path = tenant");
      Logs.run(other, "SELECT total FROM orders");
      Logs.run(tenant, "SELECT total FROM orders");
    }
    Path log = logs.copy("all.log", Files.createDirectory(folder.resolve("logs")));
    Compare run = Compare.of("compare", folder, logs.url, "--runs=0", log.getParent().toString());
    assertThat(Logs.find(run, HEAVY)).isEqualTo(run.statement(0));
    assertThat(run.statement(0).at("/load/calls").asInt()).isEqualTo(Logs.SLOW_CALLS);
    assertThat(run.statement(0).at("/load/share").asDouble()).isGreaterThan(0.1);
    assertThat(run.json().findParents("sql"))
        .filteredOn(side -> side.path("sql").asText().equals("SELECT total FROM orders"))
        .extracting(side -> side.path("rows").asInt())
        .containsExactlyInAnyOrder(1, 1800);
  }

  private static boolean isReloaded(Logs logs) throws Exception {
    try (Connection fresh = logs.connect();
        ResultSet row = fresh.createStatement().executeQuery("SHOW log_statement")) {
      return row.next() && row.getString(1).equals("all");
    }
  }

  private Path export(Logs logs) throws Exception {
    Path file = folder.resolve("digests.csv");
    String table =
        logs.database == Database.POSTGRES
            ? "pg_stat_statements"
            : "performance_schema.events_statements_summary_by_digest";
    try (Connection connection = logs.connect();
        ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM " + table);
        Writer out = Files.newBufferedWriter(file)) {
      CSVFormat.DEFAULT.builder().setHeader(rows).get().print(out).printRecords(rows);
    }
    return file;
  }

  private static Path gzipped(Path file) throws Exception {
    Path packed = Path.of(file + ".1.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    return packed;
  }
}

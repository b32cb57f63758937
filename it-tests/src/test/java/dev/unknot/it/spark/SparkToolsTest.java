package dev.unknot.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unknot.cli.Main;
import dev.unknot.guard.ReadOnlyGuard;
import dev.unknot.it.Fork;
import dev.unknot.it.HiveDriver;
import dev.unknot.serve.Server;
import dev.unknot.serve.config.ConfigReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code compare}, {@code serve} and their read-only guard on Spark. */
class SparkToolsTest extends OnSpark {
  @Test
  void comparesWithTheDriverFromSparksFolder(@TempDir Path folder) throws Exception {
    String script =
        """
        %s, X'FF' AS bytes;
        SELECT map('a;', 1), X'00', "it's", r'\\' FROM sale;
        SELECT nothing FROM sale;
        INSERT OVERWRITE sale VALUES (9, 9, 'gone');
        """
            .formatted(TWO_COUNTS);
    Path report = folder.resolve("report.json");
    Fork run =
        Fork.java(
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "compare",
            "--driver=" + HiveDriver.jars(),
            "--url=" + scratch.unknotUrl("unknot.mode=always"),
            "--runs=1",
            "--json=" + report,
            Files.writeString(folder.resolve("a.sql"), script).toString());
    assertThat(run.exitCode()).as(run.output()).isZero();
    JsonNode json = new ObjectMapper().readTree(report.toFile());
    assertThat(json.findValuesAsText("verdict"))
        .as(run.output())
        .containsExactly("same", "unchanged", "failed", "skipped");
    assertThat(json.at("/statements/0/b/database_plan").asText()).contains("Physical Plan");
    assertThat(json.at("/statements/0/b/time/runs_ms")).hasSize(1);
    assertThat(run.output()).doesNotContain("\tat org.apache");
  }

  @Test
  void servesRewritesTypesAndValues() throws Exception {
    Map<String, String> config =
        Map.of(
            "port", "0",
            "database.db.url", scratch.url() + ";unknot.mode=always;unknot.fallback=false",
            "database.db.pool-size", "1",
            "limit.drain-time", "250ms");
    try (Server server = Server.start(ConfigReader.read(config, Path.of("")));
        Connection client =
            DriverManager.getConnection(
                "jdbc:avatica:remote:serialization=protobuf;url=" + server.uri())) {
      assertThat(rows(client, "EXPLAIN REWRITE " + TWO_COUNTS).get(0)).startsWith("true|");
      assertThat(rows(client, TWO_COUNTS)).containsExactly("2|3");
      String values =
          "SELECT DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03.456', 1.50, 1.5F, true, NULL,"
              + " array(1), map('a', 1), CAST(NULL AS DATE)";
      assertThat(rows(client, values))
          .containsExactly(
              "2024-02-29|2024-02-29 01:02:03.456|1.50|1.5|true|null|[1]|{\"a\":1}|null");
      assertThat(rows(client.getMetaData().getTables(null, scratch.name(), "sale", null)))
          .hasSize(1);
      try (PreparedStatement echo = client.prepareStatement("SELECT ?, year(?), X'FF'")) {
        String awkward = "it's C:\\new\\\\' ${x} é\\";
        echo.setString(1, awkward);
        echo.setDate(2, Date.valueOf("2024-06-15"));
        ResultSet row = echo.executeQuery();
        row.next();
        assertThat(row.getString(1)).isEqualTo(awkward);
        assertThat(row.getInt(2)).isEqualTo(2024);
        assertThat(row.getBytes(3)).containsExactly(-1);
      }
      for (String misplaced : List.of("SELECT 1 -- ?", "SELECT 1-?")) {
        PreparedStatement statement = client.prepareStatement(misplaced);
        statement.setInt(1, -1);
        assertThatThrownBy(statement::executeQuery).hasMessageContaining("comment");
      }
      assertThatThrownBy(() -> rows(client, "SELECT nothing"))
          .hasMessageContaining("UNRESOLVED_COLUMN")
          .hasMessageNotContaining("at org.apache.spark");
      assertThatThrownBy(() -> execute(client, "DROP TABLE sale"))
          .hasMessageContaining("read-only");
    }
  }

  @Test
  void guardsByTheWaySparkReadsAText() throws SQLException {
    Connection raw = scratch.raw();
    execute(raw, "CREATE VIEW calling AS SELECT reflect('java.lang.Math', 'abs', 1) AS a");
    ReadOnlyGuard guard = ReadOnlyGuard.of(raw);
    guard.enforce(raw);
    for (String sql :
        List.of(
            "SET spark.sql.ansi.enabled = false",
            "CACHE TABLE sale",
            "WITH w AS (SELECT * FROM sale) INSERT OVERWRITE sale SELECT * FROM w",
            "SELECT TRANSFORM(id) USING 'cat' FROM sale",
            "SELECT `java_method`('java.lang.Math', 'abs', 1)",
            "SELECT reflect\u2003('java.lang.Math', 'abs', 1)",
            "SELECT r'\\', reflect('java.lang.Math', 'abs', 1) -- '",
            "SELECT 1 /* /*+ */, reflect('java.lang.Math', 'abs', 1) -- */",
            "SELECT 1 -- \\\n'\n, reflect(\"java.lang.Math\", \"abs\", 1) -- '",
            "SELECT IDENTIFIER('abs')(1)",
            "SELECT '${x}'",
            "SELECT * FROM calling")) {
      assertThat(guard.refusal(raw, sql)).as(sql).isPresent();
    }
    for (String sql :
        List.of(
            "SELECT /*+ BROADCAST(b) */ 'it\\'s; DELETE' FROM sale a JOIN sale b USING (id)",
            "EXPLAIN FORMATTED SELECT \"INTO\" /* a /* nested */ DELETE */",
            "SHOW TABLES")) {
      assertThat(guard.refusal(raw, sql)).as(sql).isEmpty();
    }
  }
}

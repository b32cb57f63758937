package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.answer.Answer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The status page and the metrics, of a server in a JVM whose statistics are its own. */
class StatusPageTest {
  private static final String MARKUP = "<img src=x>&amp;";
  private static final String SLOW =
      "SELECT a.n, (SELECT SUM(b.n) FROM numbers b WHERE b.n <= a.n) AS \""
          + MARKUP
          + "\" FROM numbers a WHERE a.n <> 123456";
  private static final String[] ANN = Endpoint.basic("ann", "a");

  private static Child server;

  @BeforeAll
  static void serveARewrittenStatement() throws Exception {
    server =
        Child.serve(
            List.of("-XX:TieredStopAtLevel=1", "-Dunknot.fallback=false"),
            "database.shop.url=jdbc:h2:mem:shop;INIT=CREATE TABLE IF NOT EXISTS numbers AS SELECT"
                + " CAST(x AS INT) n FROM SYSTEM_RANGE(1, 3000)",
            "database.shop.pool-size=3",
            "database.other.url=jdbc:h2:mem:other",
            Served.user("ann", "a"),
            Served.user("bob", "b"),
            "user.bob.databases=other");
    Connection client = DriverManager.getConnection(server.jdbcUrl("/shop"), "ann", "a");
    assertThat(Answer.of(client, SLOW).rows()).hasSize(3000);
    Sql.run(client, "SELECT (SELECT 1)");
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.close();
  }

  @Test
  void metricsCountRewritesAndPools() throws Exception {
    assertThat(server.get("/metrics", ANN).body())
        .contains(
            "unknot_queries_rewritten_total 1.0",
            "unknot_server_rows_total 3001.0",
            "unknot_server_connections 1.0")
        .contains(
            "unknot_queries_declined_total{reason=",
            "unknot_time_saved_seconds",
            "hikaricp_connections_max{pool=\"shop\"} 3.0");
  }

  @Test
  void aUserSeesNothingOfOtherDatabases() throws Exception {
    assertThat(server.get("/status", Endpoint.basic("bob", "b")).body())
        .contains("other")
        .doesNotContain("shop")
        .doesNotContainIgnoringCase("numbers");
  }

  @Test
  void chromiumShowsStatementsAsText(@TempDir Path folder) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        chromium.isPresent() || Boolean.getBoolean("it.requireAll"), "Chromium is not installed");
    Path dom = folder.resolve("dom.html");
    Path picture = Path.of("target", "status-page.png").toAbsolutePath();
    Process browser =
        new ProcessBuilder(
                chromium.orElseThrow().toString(),
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=1200,800",
                "--screenshot=" + picture,
                "--dump-dom",
                "http://ann:a@" + server.uri.getAuthority() + "/status")
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(90, TimeUnit.SECONDS)).isTrue();
    } finally {
      browser.destroyForcibly();
    }
    assertThat(Files.readString(dom))
        .contains("<td>shop</td><td>H2</td><td>read-only</td><td>1</td><td>0</td>")
        .contains("As written", "&lt;img src=x&gt;&amp;amp;", " OVER (", "as fast")
        .doesNotContain("<img", "123456");
  }
}

package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clients print the same through the port as they do directly, and get rewrites. */
class PostgresClientsTest {
  /** Where it-tests/pg-clients.sh installs them. */
  static final Path CLIENTS =
      Path.of(
          System.getenv()
              .getOrDefault(
                  "TEST_PG_CLIENTS",
                  System.getenv()
                          .getOrDefault(
                              "XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache")
                      + "/unknot/pg-clients"));

  private static Scratch scratch;
  private static Relayed relayed;

  @BeforeAll
  static void start() throws Exception {
    scratch = Relayed.shop();
    relayed = new Relayed(scratch.url(), Relayed.FORCED);
  }

  @AfterAll
  static void stop() throws SQLException {
    if (relayed != null) {
      relayed.close();
      scratch.close();
    }
  }

  @Test
  void psql() throws Exception {
    assertThat(bothWays(3, "psql", "-X", "-f", script("psql.sql")))
        .contains("Indexes:", "LINE 1", "payload \"hello\"", "COPY 2", "Zoë 9");
  }

  @Test
  void psycopg() throws Exception {
    assertThat(bothWays(8, installed("psycopg/bin/python"), script("with_psycopg.py")))
        .contains("57014", "hello", "done");
  }

  @Test
  void nodePostgres() throws Exception {
    String modules = installed("node/node_modules");
    assertThat(bothWays(5, "env", "NODE_PATH=" + modules, "node", script("with-node.js")))
        .contains("42703", "hello", "done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"simple", "extended", "prepared"})
  void pgbench(String mode) throws Exception {
    long before = Relayed.rewritten();
    assertThat(
            relayed.address.run(
                "pgbench", "-n", "-c", "3", "-t", "5", "-M", mode, "-f", script("pgbench.sql")))
        .contains("processed: 15/15");
    assertThat(Relayed.rewritten() - before).isEqualTo(15);
  }

  private static String bothWays(int rewrites, String... command) throws Exception {
    String expected = withoutProcesses(relayed.direct.run(command));
    long before = Relayed.rewritten();
    assertThat(withoutProcesses(relayed.address.run(command))).isEqualTo(expected);
    assertThat(Relayed.rewritten() - before).as("rewrites").isGreaterThanOrEqualTo(rewrites);
    return expected;
  }

  private static String withoutProcesses(String output) {
    return output.replaceAll("PID \\d+", "PID");
  }

  static String script(String name) throws Exception {
    return Path.of(PostgresClientsTest.class.getResource("/pg-clients/" + name).toURI()).toString();
  }

  private static String installed(String path) {
    assumeTrue(
        Files.exists(CLIENTS.resolve(path)) || Boolean.getBoolean("it.requireAll"),
        "run it-tests/pg-clients.sh");
    return CLIENTS.resolve(path).toString();
  }
}

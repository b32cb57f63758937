package dev.unknot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainCommandTest {
  private static final String URL = "jdbc:h2:mem:explain";
  private static final String PASSWORD = "s\u00e9same open";

  @TempDir private Path folder;
  private Connection owner;
  private Path passwordFile;

  @BeforeEach
  void createDatabase() throws SQLException, IOException {
    owner = DriverManager.getConnection(URL, "ann", PASSWORD);
    owner.createStatement().execute("CREATE TABLE t (a INT, b INT); INSERT INTO t VALUES (1, 2)");
    passwordFile = Files.writeString(folder.resolve("password"), PASSWORD + "\n");
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    owner.close();
  }

  private Run explain(String url, String sql) {
    return Run.of("explain", "--url", url, "--user=ann", "--password-file=" + passwordFile, sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {URL, "jdbc:unknot:h2:mem:explain"})
  void explainsThroughEitherUrl(String url) {
    Run run = explain(url, "SELECT a FROM t WHERE b = ?");
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out())
        .contains("Rewritten: no", "SELECT a FROM t WHERE b = ?")
        .containsPattern("Reason: +\\w");
  }

  @Test
  void showsARewriteWithItsRulesAndPlans() {
    Run run =
        explain(
            URL + ";unknot.mode=always;unknot.fallback=false",
            "SELECT (SELECT SUM(a) FROM t) x, (SELECT SUM(b) FROM t) y");
    assertThat(run.out())
        .as(run.err())
        .contains("Rewritten: yes", "Plan before:", "Plan after:")
        .containsPattern("Rules: +\\w");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELETE FROM t", "SELECT 1; DELETE FROM t"})
  void doesNotRunTheStatement(String sql) throws SQLException {
    assertThat(explain(URL, sql).out()).contains("Rewritten: no");
    ResultSet rows = owner.createStatement().executeQuery("SELECT * FROM t");
    assertThat(rows.next()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAPasswordFileAsWindowsSavesIt(String encoding) throws IOException {
    Files.writeString(passwordFile, "\ufeff" + PASSWORD + "\r\n", Charset.forName(encoding));
    Run run = explain(URL, "SELECT 1");
    assertThat(run.exitCode()).as(run.err()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:h2:", "jdbc:sqlite:"})
  void createsNoDatabaseAtAMistypedPath(String scheme) {
    Run run = explain(scheme + folder.resolve("typo"), "SELECT 1");
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(folder).isDirectoryNotContaining("glob:**typo*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "explain x | Missing required option: '--url=URL'",
        "explian | Did you mean: unknot explain",
        "demo --scale 5 | --scale must be from 0.001 to 0.1",
        "explain --url h2:mem:;password=hunter2 x | must be a JDBC URL",
        "explain --url jdbc:unknot:jdbc:h2:mem: x | must be a JDBC URL",
        "explain --url jdbc:other:db?password=hunter2 x | No driver accepts this jdbc:other: URL",
        "explain --url jdbc:h2:mem:explain;user=ann;password=hunter2 x | Wrong user name or password",
        "explain --url jdbc:h2:mem:explain --user ann x | Give a password with",
        "explain --url jdbc:h2:mem:;unknot.mode=fast x | unknot.mode",
        "explain --url jdbc:h2:mem: --ask-password x | needs a terminal",
        "explain --url jdbc:h2:mem: --password hunter2 x | no --password option",
        "explain --url jdbc:h2:mem: --password=hunter2 x | no --password option",
        "explain --url jdbc:h2:mem: --password-env hunter2 x | is not set",
        "explain --url jdbc:h2:mem: --password-env UNKNOT_PASSWORD x | the driver's settings",
        "explain --url jdbc:h2:mem: --password-file absent x | Cannot read absent: no such file",
        "explain --url jdbc:h2:mem: --ask-password --password-env A x | mutually exclusive",
        "explain --url jdbc:h2:mem: --driver absent.jar x | No such driver jar: absent.jar",
        "explain --url jdbc:h2:mem: --driver pom.xml x | No JDBC driver found in"
      })
  void refusesBadUsageWithoutShowingPasswords(String arguments, String message) {
    Run run = Run.of(arguments.split(" "));
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("hunter2", "\tat ");
    assertThat(run.out()).isEmpty();
  }
}

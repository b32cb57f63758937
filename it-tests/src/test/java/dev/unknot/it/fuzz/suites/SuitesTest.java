package dev.unknot.it.fuzz.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuitesTest {
  @Test
  void onlyStatementsOnItsOwnTablesAreTaken() {
    String text =
        """
        --echo # a; b
        SET GLOBAL max_connections = 1;
        CREATE TEMPORARY TABLE t (a TEXT) ENGINE=MyISAM;
        SELECT a FROM t INTO OUTFILE 'x';
        EXPLAIN EXTENDED SELECT ';' FROM t;
        DROP TABLE t, u;
        """;
    assertThat(Script.statements(text, Database.SQLITE))
        .containsExactly(
            "CREATE TABLE t (a TEXT) ",
            "SELECT ';' FROM t",
            "DROP TABLE IF EXISTS t",
            "DROP TABLE IF EXISTS u");
  }

  @Test
  void queriesAroundThoseOfAFileAreRewritten(@TempDir Path folder) throws Exception {
    Suites suites = new Suites();
    // SQLite has no ALL, and would refuse one of the queries.
    suites.database = Database.H2;
    suites.around = 20;
    suites.files =
        List.of(
            Files.writeString(
                folder.resolve("small.test"),
                """
                execsql {CREATE TABLE t (a INT); INSERT INTO t VALUES (9)}
                reset_db
                do_execsql_test 1.0 {
                  CREATE TABLE t (a INT, b INT);
                  INSERT INTO t VALUES (1, 2), (2, 2), (3, NULL);
                  SELECT a, b FROM t;
                } {1 2 2 2 3 {}}
                """));
    assertThat(suites.call()).isZero();
    assertThat(suites.queries).isEqualTo(21);
    assertThat(suites.withForms).isGreaterThan(5);
  }
}

package dev.unknot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.check.answer.ReadSession;
import dev.unknot.demo.DemoQuery;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoCommandTest {
  @Test
  void reportsEveryQueryWithMatchingAnswers(@TempDir Path folder) {
    Path report = folder.resolve("demo.html");
    Run run = Run.of("demo", "--scale", "0.001", "--report", report.toString());
    assertThat(run.exitCode()).as(run.err()).isZero();
    for (DemoQuery query : DemoQuery.all()) {
      assertThat(run.out()).containsPattern(query.name() + " .*\\dx +same");
    }
    assertThat(run.out()).contains("All answers match.");
    // The second query needs the keys of a table that the first did not read.
    assertThat(run.out()).contains("aggregate-each-child");
    assertThat(report).content().contains("All 6 compared answers match", "per-row-figures");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT 1 a UNION ALL SELECT 1 | 0 rows only in A, 1 row only in B",
        "SELECT 1 a UNION ALL SELECT 2 | 0 rows only in A, 1 row only in B",
        "SELECT 1 a WHERE FALSE | 1 row only in A, 0 rows only in B",
        "SELECT 1 b | column 1 has another label in B",
        "SELECT CAST(1 AS BIGINT) a | column 1 is INTEGER in A and BIGINT in B"
      })
  void failsWhenAnAnswerDiffers(String otherRows, String message) throws SQLException {
    try (ReadSession raw = DemoCommand.open("jdbc:unknot:h2:mem:");
        ReadSession other = DemoCommand.open("jdbc:unknot:h2:mem:")) {
      raw.raw().createStatement().execute("CREATE TABLE t AS SELECT 1 a");
      other.raw().createStatement().execute("CREATE TABLE t AS " + otherRows);
      StringWriter out = new StringWriter();
      List<DemoQuery> queries = List.of(new DemoQuery("all", "none", "", "SELECT * FROM t"));

      DemoCommand.show(queries, raw, other, new PrintWriter(out));
      assertThat(out.toString()).contains("DIFFERENT: " + message, "AN ANSWER DIFFERS");
    }
  }
}

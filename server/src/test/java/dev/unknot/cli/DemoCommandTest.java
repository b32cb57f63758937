package dev.unknot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.demo.DemoQuery;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoCommandTest {
  @Test
  void reportsEveryQueryWithMatchingAnswers() {
    Run run = Run.of("demo", "--scale", "0.001");
    assertThat(run.exitCode()).as(run.err()).isZero();
    for (DemoQuery query : DemoQuery.all()) {
      assertThat(run.out()).containsPattern(query.name() + " .*\\dx +same");
    }
    assertThat(run.out()).contains("All answers match.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT 1 a UNION ALL SELECT 1 | count of row [1] went from 1 to 2",
        "SELECT 1 a UNION ALL SELECT 2 | count of row [2] went from 0 to 1",
        "SELECT 1 a WHERE FALSE | count of row [1] went from 1 to 0",
        "SELECT 1 b | columns [A INTEGER] became [B INTEGER]",
        "SELECT CAST(1 AS BIGINT) a | columns [A INTEGER] became [A BIGINT]"
      })
  void failsWhenAnAnswerDiffers(String otherRows, String message) throws SQLException {
    try (Connection raw = DriverManager.getConnection("jdbc:h2:mem:");
        Connection other = DriverManager.getConnection("jdbc:unknot:h2:mem:")) {
      raw.createStatement().execute("CREATE TABLE t AS SELECT 1 a");
      other.createStatement().execute("CREATE TABLE t AS " + otherRows);
      StringWriter out = new StringWriter();
      List<DemoQuery> queries = List.of(new DemoQuery("all", "none", "", "SELECT * FROM t"));

      assertThat(DemoCommand.show(queries, raw, other, new PrintWriter(out))).isEqualTo(1);
      assertThat(out.toString()).contains("DIFFERENT: " + message);
    }
  }
}

package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Query;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Statements that a database gets wrong as written, and whose answer a rewrite would change. */
class MisreadOriginalsTest {
  @Test
  void equalToAllOfNothingKeepsItsAnswer() throws SQLException {
    assumeTrue(Database.H2.available());
    String sql =
        "SELECT d.a FROM (SELECT 3 AS c, '1' AS a FROM part) d WHERE d.c = ALL"
            + " (SELECT 2 FROM part p WHERE p.c >= ANY (SELECT p.a FROM flaw))";
    Query query = new Query(sql, List.of(), false, false);
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute(
          "CREATE TABLE part (id INT PRIMARY KEY, a INT, c INT)",
          "INSERT INTO part VALUES (1, 2, 4)",
          "CREATE TABLE flaw (id INT)");
      assertThat(Answer.of(scratch.forced(), query).rows())
          .hasSameSizeAs(Answer.of(scratch.raw(), query).rows());
    }
  }
}

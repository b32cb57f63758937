package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL's plan for the original gives a column another type than the planner foresees. */
class PlannedTypesTest {
  private static final String SQL =
      "SELECT MAX(j.b) FROM (SELECT d.c, d.a AS b FROM (SELECT b AS a, b AS c FROM t) d"
          + " JOIN t p ON d.a = p.price) j JOIN t w ON j.b = w.b GROUP BY j.c, w.word ORDER BY 1 LIMIT 1";

  /** With many rows, the original is stopped long before it has one of its own. */
  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void theFirstExecutionHasTheOriginalsClass(int rows) throws SQLException {
    assumeTrue(Database.MYSQL.available());
    try (Scratch scratch = Database.MYSQL.scratch()) {
      scratch.execute(
          "CREATE TABLE t (b INT, word VARCHAR(8), price DECIMAL(8,2) NOT NULL)",
          "INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < "
              + rows
              + ") SELECT 3, 'a', 3 FROM n");
      Connection ours = scratch.forced();
      assertThat(Explanation.of(ours, new Query(SQL, List.of(), false, true)).rewritten()).isTrue();
      assertThat(firstValue(ours)).isEqualTo(firstValue(scratch.raw()));
    }
  }

  private static Object firstValue(Connection connection) throws SQLException {
    try (ResultSet rows = query(connection, SQL)) {
      assertThat(rows.next()).isTrue();
      return rows.getObject(1);
    }
  }
}

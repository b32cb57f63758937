package dev.unknot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.demo.DemoQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlLayoutTest {
  private static final String LONG_TAIL = " FROM t WHERE a = 1" + " AND a = 1".repeat(12);

  @Test
  void breaksAtClausesAndIndentsLongSubqueries() {
    String laidOut =
        """
        SELECT c.id, COALESCE(o.n, 0)
        FROM customer c
        LEFT JOIN (
          SELECT customer_id, COUNT(*) n
          FROM orders
          WHERE note IS DISTINCT FROM 'a  (b, FROM c' AND total BETWEEN 1 AND 2
          GROUP BY customer_id
        ) o ON o.customer_id = c.id
        ORDER BY LEFT(c.name, 1)""";
    String oneLine = laidOut.replaceAll("\\(\n *", "(").replace("\n)", ")").replaceAll("\n *", " ");
    assertThat(SqlLayout.of(oneLine)).isEqualTo(laidOut);
  }

  @Test
  void changesNothingButBlanks() {
    for (DemoQuery query : DemoQuery.all()) {
      String laidOut = SqlLayout.of(query.sql().replaceAll("\\s+", " "));
      assertThat(laidOut).isEqualToIgnoringWhitespace(query.sql()).contains("\n");
      assertThat(laidOut.lines()).allMatch(line -> line.length() <= 100 && !line.isBlank());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'it\\'s FROM here'",
        "SELECT $$ a  FROM b $$",
        "SELECT [a  FROM b]",
        "SELECT 1 -- note",
        "SELECT 1 /* a FROM b */",
        "SELECT 1\n",
        "SELECT 'open",
        "SELECT (1",
        "SELECT 1)"
      })
  void leavesAloneWhatItMightMisread(String start) {
    assertThat(SqlLayout.of(start + LONG_TAIL)).isEqualTo(start + LONG_TAIL);
  }

  @Test
  void leavesAloneDeepNesting() {
    String sql = "SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000);
    assertThat(SqlLayout.of(sql)).isEqualTo(sql);
  }
}

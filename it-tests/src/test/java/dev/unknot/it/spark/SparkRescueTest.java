package dev.unknot.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Correlations that Spark refuses have no oracle there, so H2 gives the answers. */
class SparkRescueTest extends OnSpark {
  private static final String ROWS =
      "(1, 1, 10), (2, 1, 20), (3, 2, NULL), (4, NULL, 5), (5, 3, 2)";
  private static Scratch h2;
  private static Connection rescuing;

  @BeforeAll
  static void createTables() throws SQLException {
    h2 = Database.H2.scratch();
    h2.execute("CREATE TABLE t (id INT, x INT, y INT)", "INSERT INTO t VALUES " + ROWS);
    scratch.execute(
        "CREATE TABLE t USING parquet AS SELECT * FROM VALUES " + ROWS + " v(id, x, y)");
    rescuing = scratch.unknot("unknot.rescue=true", "unknot.fallback=false");
  }

  @AfterAll
  static void dropTables() throws SQLException {
    if (h2 != null) {
      h2.close();
    }
  }

  static List<String> refused() {
    return List.of(
        "SELECT a.id FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.x = a.x AND EXISTS (SELECT 1 FROM t c WHERE c.x = b.x AND c.y > a.y)) ORDER BY 1",
        "SELECT a.id, (SELECT COUNT(*) FROM t b WHERE b.id > (SELECT MIN(c.id) FROM t c WHERE c.x = a.x)) AS n FROM t a ORDER BY 1",
        "SELECT a.id, (SELECT SUM(b.y * a.id) FROM t b WHERE b.x = a.x) AS n FROM t a ORDER BY 1",
        "SELECT a.id, (SELECT SUM(CASE WHEN b.x = a.x THEN b.y END) FROM t b) AS n FROM t a ORDER BY 1",
        "SELECT a.id, (SELECT COUNT(b.y) + a.y FROM t b WHERE b.x = a.x) AS n FROM t a ORDER BY 1",
        "SELECT a.id, (SELECT b.id FROM t b ORDER BY CASE WHEN b.x = a.x THEN 0 ELSE 1 END, b.id LIMIT 1) AS n FROM t a ORDER BY 1",
        "SELECT a.id FROM t a ORDER BY (SELECT COUNT(*) FROM t b WHERE b.x = a.x), a.id",
        "SELECT a.id, b.id FROM t a LEFT JOIN t b ON b.id = (SELECT MAX(c.id) FROM t c WHERE c.x = a.x) ORDER BY 1, 2",
        "SELECT a.x, (SELECT COUNT(*) FROM t b WHERE b.id = a.x) AS n FROM t a GROUP BY a.x ORDER BY 1");
  }

  @ParameterizedTest
  @MethodSource("refused")
  void answersAsH2Does(String sql) throws SQLException {
    assertThatThrownBy(() -> rows(scratch.raw(), sql)).isInstanceOf(SQLException.class);
    assertThat(rows(rescuing, sql)).isNotEmpty().isEqualTo(rows(h2.raw(), sql));
  }

  @Test
  void keepsTheRefusalUnlessAsked() throws SQLException {
    Connection forced = scratch.forced();
    assertThatThrownBy(() -> rows(forced, refused().get(0)))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42703"));
  }

  @Test
  void keepsAnErrorThatIsTheQuerysOwn() {
    String misspelt = refused().get(0).replace("a.y", "a.z");
    assertThatThrownBy(() -> rows(rescuing, misspelt))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42703"));
  }
}

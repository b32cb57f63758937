package dev.unknot.it.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** PostgreSQL knows how values are distributed, so the bound values decide the first run. */
class DatabaseEstimatesTest {
  private static final String SUMS =
      "SELECT c.id, (SELECT SUM(p.amount) FROM purchase p WHERE p.customer = c.id) FROM customer c";
  private static Scratch scratch;

  @BeforeAll
  static void createTables() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    scratch = Database.POSTGRES.scratch();
    scratch.execute(
        "CREATE TABLE customer AS SELECT i AS id, i AS credit,"
            + " CASE WHEN i % 2 = 0 THEN 0 ELSE i END AS agent FROM generate_series(1, 60000) i",
        "CREATE UNIQUE INDEX ON customer (id)",
        "CREATE TABLE few AS SELECT * FROM customer WHERE id <= 2000",
        "CREATE INDEX ON few (agent)",
        "CREATE TABLE purchase AS SELECT i % 2000 AS customer, i AS amount"
            + " FROM generate_series(1, 40000) i",
        "ANALYZE");
  }

  @AfterAll
  static void dropTables() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  @Test
  void rewritesForACommonValueOnly() throws SQLException {
    String sql = SUMS.replace("FROM customer", "FROM few") + " WHERE c.agent = ?";
    assertThat(decision(sql, 0)).startsWith("true the database estimates");
    assertThat(decision(sql, 7)).startsWith("false");
  }

  @Test
  void keepsTheOriginalForANarrowRange() throws SQLException {
    scratch.execute(
        "CREATE TABLE bought AS SELECT * FROM purchase LIMIT 10000",
        "CREATE INDEX ON bought (customer)",
        "CREATE INDEX ON customer (credit)",
        "ANALYZE");
    String sql = SUMS.replace("purchase", "bought") + " WHERE c.credit > ?";
    assertThat(decision(sql, 59998)).startsWith("false the database estimates");
    assertThat(decision(sql, 0)).startsWith("true");
  }

  /** A text of its own for each value, since a text is planned once. */
  private static String decision(String sql, int value) throws SQLException {
    String text = "EXPLAIN REWRITE " + sql.replace("c.id,", "c.id AS id" + value + ",");
    try (PreparedStatement explain = scratch.unknot().prepareStatement(text)) {
      explain.setInt(1, value);
      ResultSet row = explain.executeQuery();
      assertThat(row.next()).isTrue();
      return row.getBoolean("rewritten") + " " + row.getString("reason");
    }
  }
}

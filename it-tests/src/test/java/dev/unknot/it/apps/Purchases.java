package dev.unknot.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;

/** Two small tables with NULLs and duplicates, and statements on them that each rule rewrites. */
final class Purchases {
  static final String COUNTS =
      "SELECT c.id, c.name, (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id)"
          + " FROM customer c";

  static final List<String> QUERIES =
      List.of(
          COUNTS,
          "SELECT Id AS MixedCase, (SELECT SUM(Amount) FROM purchase WHERE customer = c.ID) Total"
              + " FROM customer c",
          "SELECT id FROM customer c WHERE id = 3 OR NOT EXISTS"
              + " (SELECT 1 FROM purchase p WHERE p.note = c.name)",
          "SELECT id FROM purchase p WHERE amount >="
              + " (SELECT AVG(amount) FROM purchase q WHERE q.customer = p.customer)",
          "SELECT (SELECT SUM(amount) FROM purchase WHERE note = 'ann') AS a,"
              + " (SELECT COUNT(*) FROM purchase WHERE note <> '') AS b",
          "SELECT c.id, t.n FROM customer c JOIN (SELECT customer, COUNT(*) AS n FROM purchase"
              + " GROUP BY customer) t ON t.customer = c.id WHERE c.id < 3");

  private Purchases() {}

  static Scratch in(Database database, String... driverParameters) throws SQLException {
    Scratch scratch = database.scratch(driverParameters);
    scratch.execute(
        "CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20))",
        "CREATE TABLE purchase (id INT PRIMARY KEY, customer INT, amount INT, note VARCHAR(20))",
        "INSERT INTO customer VALUES (1, 'ann'), (2, 'Ann'), (3, ''), (4, NULL), (5, 'bo')",
        "INSERT INTO purchase VALUES (1, 1, 10, 'ann'), (2, 1, 15, 'ann'), (3, 2, 7, 'BO'),"
            + " (4, 2, NULL, ''), (5, NULL, 3, NULL), (6, 5, 10, 'x')");
    return scratch;
  }

  static Properties forced() {
    Properties settings = new Properties();
    settings.setProperty("unknot.mode", "always");
    settings.setProperty("unknot.fallback", "false");
    return settings;
  }

  static void assertRewrittenAlike(
      Database database, Connection raw, Connection swapped, String sql) throws SQLException {
    assertThat(runAlike(database, raw, swapped, sql)).as("rewritten: %s", sql).isTrue();
  }

  /** Asserts that the original succeeds and that the answers agree; tells if it was rewritten. */
  static boolean runAlike(Database database, Connection raw, Connection swapped, String sql)
      throws SQLException {
    try (Statement original = raw.createStatement();
        Statement statement = swapped.createStatement()) {
      Answer expected = Answer.read(original.executeQuery(sql));
      ResultSet rows = statement.executeQuery(sql);
      boolean rewritten = Visitor.isRewritten(rows);
      assertThat(Comparison.of(database, false).between(expected, Answer.read(rows)))
          .as(sql)
          .isEmpty();
      return rewritten;
    }
  }
}

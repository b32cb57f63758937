package dev.unknot.it.senders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.choose.Outcome;
import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.apps.Visitor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When the text of a view takes the place of its name, and for whom. */
class ViewsTest {
  private static final String FIGURES =
      "VIEW figures AS SELECT c.id, (SELECT %s FROM sale s WHERE s.buyer = c.id) AS n FROM customer c";
  private static final Query READ = Query.of("SELECT SUM(n) FROM (SELECT n FROM figures) f");

  @OnEachDatabase
  void namesAViewThatNoRuleChanges(Database database) throws SQLException {
    try (Scratch scratch = shop(database)) {
      scratch.execute(
          "CREATE VIEW totals AS SELECT buyer, SUM(qty) AS units FROM sale GROUP BY buyer");
      Explanation explained =
          Explanation.of(
              scratch.forced(),
              Query.of(
                  "SELECT t.units, (SELECT COUNT(*) FROM customer c WHERE c.region = t.buyer) AS n FROM totals t"));

      assertThat(explained.rewritten()).as(explained.toString()).isTrue();
      assertThat(explained.sql())
          .containsIgnoringCase("FROM totals ")
          .doesNotContainIgnoringCase("SUM(");
    }
  }

  @OnEachDatabase
  void noticesANewDefinitionAtTheNextExecution(Database database) throws SQLException {
    try (Scratch scratch = shop(database);
        PreparedStatement statement = scratch.forced().prepareStatement(READ.sql())) {
      assertThat(total(statement.executeQuery())).isEqualTo("3, rewritten");

      scratch.execute("DROP VIEW figures", "CREATE " + FIGURES.formatted("SUM(s.qty)"));
      assertThat(total(statement.executeQuery())).isEqualTo("60, rewritten");
    }
  }

  @OnEachDatabase
  void opensAViewOnlyForWhoMayReadItAndItsTables(Database database) throws SQLException {
    assumeTrue(database != Database.SQLITE, "it has no users");
    try (Scratch scratch = shop(database)) {
      String user = scratch.name();
      scratch.execute(
          "CREATE USER "
              + user
              + (database.isMySqlFamily() ? " IDENTIFIED BY" : " PASSWORD")
              + " 'reader'");
      try {
        scratch.execute(
            "GRANT SELECT"
                + (database.isMySqlFamily() ? ", SHOW VIEW" : "")
                + " ON figures TO "
                + user);
        try (Connection reader = connect(scratch, user);
            Statement statement = reader.createStatement()) {
          // Another text, since one that went out as written is not planned again for a while.
          assertThat(total(statement.executeQuery(READ.sql() + " WHERE n > 0"))).isEqualTo("3");
        }
        scratch.execute("GRANT SELECT ON customer TO " + user, "GRANT SELECT ON sale TO " + user);
        try (Connection reader = connect(scratch, user);
            Statement statement = reader.createStatement()) {
          assertThat(total(statement.executeQuery(READ.sql()))).isEqualTo("3, rewritten");

          scratch.execute("REVOKE SELECT ON sale FROM " + user);
          assertThat(total(statement.executeQuery(READ.sql()))).isEqualTo("3");

          scratch.execute(
              "GRANT SELECT ON sale TO " + user, "REVOKE SELECT ON figures FROM " + user);
          assertThat(Answer.of(reader, READ).failed()).as("without the right to the view").isTrue();
        }
      } finally {
        if (database == Database.POSTGRES) {
          scratch.execute("DROP OWNED BY " + user);
        }
        scratch.execute("DROP USER " + user);
      }
    }
  }

  @Test
  void keepsTheErrorOfAnOwnerWithoutRights() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = shop(Database.POSTGRES)) {
      Connection connection = scratch.forced();
      assertThat(Explanation.of(connection, READ).rewritten()).isTrue();

      scratch.execute("ALTER VIEW figures OWNER TO pg_monitor");
      assertThat(Answer.of(connection, READ).failure().getSQLState()).isEqualTo("42501");
    }
  }

  @OnEachDatabase
  void seesTheGainWithinACteThatIsReadTwice(Database database) throws SQLException {
    try (Scratch scratch = shop(database)) {
      String rows =
          IntStream.range(10, 1500)
              .mapToObj(i -> "(%s, %s)".formatted(i, i))
              .collect(Collectors.joining(", "));
      scratch.execute("INSERT INTO customer VALUES " + rows, "INSERT INTO sale VALUES " + rows);
      String sql =
          "WITH w AS (SELECT c.id, (SELECT SUM(s.qty) FROM sale s WHERE s.buyer = c.id) AS n FROM customer c)"
              + " SELECT MAX(n) FROM w UNION ALL SELECT MIN(n) FROM w";
      Outcome outcome = Planner.plan(new Referee(scratch, false).request(sql, false));

      assertThat(outcome.forms().get(0).cost()).isLessThan(outcome.originalCost() / 2);
    }
  }

  private static Scratch shop(Database database) throws SQLException {
    Scratch scratch = database.scratch();
    scratch.execute(
        "CREATE TABLE customer (id INT PRIMARY KEY, region INT)",
        "CREATE TABLE sale (buyer INT, qty INT)",
        "INSERT INTO customer VALUES (1, 1), (2, 1), (3, 2)",
        "INSERT INTO sale VALUES (1, 10), (1, 20), (3, 30)",
        "CREATE " + FIGURES.formatted("COUNT(*)"));
    return scratch;
  }

  private static Connection connect(Scratch scratch, String user) throws SQLException {
    // Only an administrator may give H2 settings.
    String url =
        scratch
            .unknotUrl("unknot.mode=always")
            .replaceAll(
                ";(DB_CLOSE_DELAY|QUERY_CACHE_SIZE)=[^;]*|(?<=[?&])(user|password)=[^&]*&", "");
    return DriverManager.getConnection(url, user, "reader");
  }

  private static String total(ResultSet rows) throws SQLException {
    try (rows) {
      rows.next();
      return rows.getInt(1) + (Visitor.isRewritten(rows) ? ", rewritten" : "");
    }
  }
}

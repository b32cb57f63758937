package dev.unknot.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.choose.Form;
import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms that are valid SQL, and that the database would handle too badly to be sent. */
class RefusedFormsTest {
  /** As its plan has it, MariaDB gives a number or a truth value. */
  @OnEachDatabase
  void aDistinctBitKeepsItsClass(Database database) throws SQLException {
    assumeTrue(database.isMySqlFamily());
    try (Scratch scratch = database.scratch()) {
      scratch.execute(
          "CREATE TABLE toggle (id INT PRIMARY KEY, b INT, state BIT(1))",
          "INSERT INTO toggle VALUES (2, 2, 1)",
          "CREATE TABLE flaw (size INT)");
      Referee referee = new Referee(scratch, false);
      Query query =
          Query.of(
              "SELECT DISTINCT t.state, (1 = 1) AS yes, (SELECT MAX(f.size) FROM flaw f WHERE t.b > 5) AS most FROM toggle t ORDER BY 1, 2, 3");

      assertThat(referee.judgeSent(query, referee.original(query)).findings()).isEmpty();
    }
  }

  /** Where its statistics make MySQL hash the join, it stores the view's constant as an INT. */
  @Test
  void aViewsConstantIsHeldAgainstTheRealTypes() throws SQLException {
    assumeTrue(Database.MYSQL.available());
    try (Scratch scratch = Database.MYSQL.scratch()) {
      scratch.execute(
          "CREATE TABLE emp (id DECIMAL(9,0) PRIMARY KEY, pay INT)",
          "INSERT INTO emp VALUES (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (7, 7)",
          "CREATE TABLE task (id INT PRIMARY KEY, emp_id INT NOT NULL, done INT)",
          "CREATE VIEW busy AS SELECT emp_id, 1 AS flag FROM task WHERE done = 0");
      Referee referee = new Referee(scratch, false);
      Query query =
          Query.of(
              "SELECT e.id, b.flag FROM emp e LEFT JOIN busy b ON b.emp_id = e.id ORDER BY 1 LIMIT 2");

      assertThat(Planner.plan(referee.request(query.sql(), false)).forms())
          .isNotEmpty()
          .allMatch(Form::foretellsTypes);
      assertThat(referee.judgeSent(query, referee.original(query)).findings()).isEmpty();
    }
  }

  /** MariaDB stores these joined rows to sort them, which makes an Integer of the MAX's Long. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " LIMIT 5",
        " LIMIT 1, 5;",
        " LIMIT 5 OFFSET 1 -- a page",
        " OFFSET 1 ROWS",
        " FETCH FIRST ROW ONLY",
        " OFFSET 1 ROW FETCH NEXT 5 ROWS ONLY"
      })
  void anOriginalWithNoEarlyRowShowsItsRealTypes(String cut) throws SQLException {
    assumeTrue(Database.MARIADB.available());
    try (Scratch scratch = Database.MARIADB.scratch()) {
      scratch.execute(
          "CREATE TABLE shop (id INT, area INT)",
          "INSERT INTO shop SELECT seq, seq % 40 FROM seq_1_to_200",
          "CREATE TABLE sale (shop INT, buyer INT, qty SMALLINT)",
          "INSERT INTO sale SELECT seq % 200, seq % 97, seq % 9 FROM seq_1_to_1500");
      Referee referee = new Referee(scratch, false);
      Query query =
          Query.of(
              "SELECT s.area, COUNT(DISTINCT x.buyer) AS buyers, MAX(x.qty + 1) AS most FROM shop s JOIN sale x ON x.shop = s.id"
                  + " WHERE x.qty > (SELECT MIN(y.qty) FROM sale y WHERE y.shop = s.id) GROUP BY s.area ORDER BY 2, 1"
                  + cut);
      assertThat(Planner.plan(referee.request(query.sql(), false)).forms()).isNotEmpty();
      assertThat(referee.judgeSent(query, referee.original(query)).findings()).isEmpty();
    }
  }

  @Test
  void h2GetsNoDeepNestOfJoins() throws SQLException {
    try (Scratch scratch = Database.H2.scratch()) {
      scratch.execute("CREATE TABLE t (id INT, a INT)");
      Referee referee = new Referee(scratch, false);

      assertThat(formsOfNest(referee, "")).isNotEmpty();
      assertThat(formsOfNest(referee, " JOIN t x ON x.id = n.id JOIN t y ON y.id = x.a")).isEmpty();
    }
  }

  private static List<Form> formsOfNest(Referee referee, String joins) throws SQLException {
    String sql = "t";
    for (int level = 0; level < 6; level++) {
      sql = "(SELECT n.id, n.a FROM " + sql + " n" + joins + " ORDER BY 1, 2 LIMIT 5)";
    }
    return Planner.plan(
            referee.request(
                "SELECT n.a, (SELECT COUNT(*) FROM t i WHERE i.a = o.a) FROM t o, " + sql + " n",
                false))
        .forms();
  }
}

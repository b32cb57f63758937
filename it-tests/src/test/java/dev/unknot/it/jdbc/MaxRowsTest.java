package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.firstColumn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.choose.Form;
import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Referee;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** To MySQL, a statement's max rows are a LIMIT that no text shows. */
class MaxRowsTest {
  private static final String SQL =
      "SELECT a.id FROM author a JOIN (SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id) g"
          + " ON g.author_id = a.id WHERE g.n > 1 AND a.name <> 'x' ORDER BY a.name, a.id";

  @OnEachDatabase
  void everyFormJoinsBeforeItCuts(Database database) throws SQLException {
    try (Scratch scratch = database.scratch();
        Statement statement = scratch.raw().createStatement()) {
      scratch.execute(
          "CREATE TABLE author (id INT PRIMARY KEY, name VARCHAR(8))",
          "INSERT INTO author VALUES (1, 'a'), (2, 'b'), (3, 'c')",
          "CREATE TABLE book (id INT PRIMARY KEY, author_id INT)",
          "CREATE INDEX by_author ON book (author_id)",
          "INSERT INTO book VALUES (1, 3), (2, 3)");
      statement.setMaxRows(2);
      List<String> expected = firstColumn(statement.executeQuery(SQL));
      List<Form> forms = Planner.plan(new Referee(scratch, false).request(SQL, false)).forms();
      assertThat(forms).isNotEmpty();
      for (Form form : List.copyOf(forms)) {
        assertThat(firstColumn(statement.executeQuery(form.sql())))
            .as(form.sql())
            .isEqualTo(expected);
      }
    }
  }
}

package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.COUNTS_ABOVE;
import static dev.unknot.it.jdbc.Shop.assertRewrites;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.choose.Planner;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainTest {
  @OnEachDatabase
  void theExplainedSqlGivesTheSameRowsOnTheRawDriver(Database database) throws SQLException {
    try (Shop shop = new Shop(database);
        Statement statement = shop.forced.createStatement()) {
      assertThat(statement.execute(" /* why */ -- so\n Explain\treWrite " + COUNTS)).isTrue();
      ResultSet row = statement.getResultSet();
      List<String> labels = new ArrayList<>();
      for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
        labels.add(row.getMetaData().getColumnLabel(column));
      }
      assertThat(labels)
          .containsExactly(
              "rewritten", "sql", "rules", "reason", "plan_before", "plan_after", "form", "id");
      assertThat(row.next()).isTrue();
      assertThat(row.getObject("REWRITTEN")).isEqualTo(true);
      assertThat(row.getObject("rules", String.class)).isNotEmpty();
      assertThat(row.getString("form")).contains("subquery 1");
      assertThat(row.getString("plan_after")).isNotEqualTo(row.getString("plan_before"));
      String sql = row.getString("sql");
      assertThat(sql).isNotEqualTo(COUNTS);
      assertThat(firstColumn(query(shop.raw, sql))).isEqualTo(firstColumn(query(shop.raw, COUNTS)));
      assertThat(row.next()).isFalse();
      assertThat(row.next()).isFalse();
    }
  }

  @OnEachDatabase
  void markersMayStayUnbound(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      String optional = COUNTS_ABOVE.replace("c.id <= ?", "(? IS NULL OR c.id <= ?)");
      for (String sql : List.of(COUNTS_ABOVE, optional)) {
        String text = "EXPLAIN REWRITE " + sql;
        for (ResultSet row :
            List.of(shop.forced.prepareStatement(text).executeQuery(), query(shop.forced, text))) {
          assertThat(row.next()).isTrue();
          assertThat(row.getBoolean("rewritten")).as(row.getString("reason")).isTrue();
        }
      }
    }
  }

  @OnEachDatabase
  void theStatementIsNeverRun(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      String delete = "DELETE FROM purchase WHERE id > ?";
      assertThat(explain(shop.forced, "DELETE FROM purchase").reason()).contains("only SELECT");
      PreparedStatement prepared = shop.forced.prepareStatement("EXPLAIN REWRITE " + delete);
      prepared.setInt(1, 0);
      assertThat(prepared.execute()).isTrue();
      assertThatThrownBy(prepared::executeUpdate).hasMessageContaining("executeQuery");
      assertThatThrownBy(prepared::addBatch).hasMessageContaining("executeQuery");
      assertThat(firstColumn(query(shop.raw, "SELECT id FROM purchase"))).hasSize(30);
    }
  }

  @OnEachDatabase
  void whatIsLeftAloneIsExplainedAndSentAsWritten(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      String marked = COUNTS + " /* unknot:off */";
      assertThat(explain(shop.forced, marked).reason()).contains("unknot:off");
      for (String sql : List.of(marked, "SELECT id FROM customer")) {
        assertThat(explain(shop.forced, sql).rewritten()).isFalse();
        assertThat(explain(shop.forced, sql).sql()).isEqualTo(sql);
        assertThat(isRewritten(query(shop.forced, sql))).isFalse();
      }
      assertThat(firstColumn(shop.forced.prepareStatement("EXPLAIN REWRITE no sql").executeQuery()))
          .containsExactly("false");
      assertThatThrownBy(() -> query(shop.forced, "EXPLAIN REWRITE "))
          .hasMessageContaining("needs a statement");
    }
  }

  @Test
  void disabledRulesAreNotApplied() throws SQLException {
    try (Shop shop = new Shop(Database.H2)) {
      assertRewrites(shop.forced, COUNTS);
      String all = String.join(",", Planner.ruleNames());
      Connection without =
          shop.scratch.unknot("unknot.mode=always", "unknot.rules.disabled=" + all);
      assertThat(isRewritten(query(without, COUNTS))).isFalse();
    }
  }

  @Test
  void disablingOneRuleLeavesAnother() throws SQLException {
    String sql =
        "SELECT c.id, g.n FROM customer c LEFT JOIN"
            + " (SELECT customer, COUNT(*) AS n FROM purchase GROUP BY customer) g"
            + " ON g.customer = c.id WHERE c.id > 3 AND g.n > 1";
    List<String> both = List.of("infer-filters", "outer-to-inner-join");
    try (Shop shop = new Shop(Database.H2)) {
      assertThat(explain(shop.forced, sql).rules()).contains(both);
      for (int i = 0; i < 2; i++) {
        Connection without =
            shop.scratch.unknot("unknot.mode=always", "unknot.rules.disabled=" + both.get(i));
        assertThat(explain(without, sql).rules())
            .doesNotContain(both.get(i))
            .contains(both.get(1 - i));
      }
    }
  }
}

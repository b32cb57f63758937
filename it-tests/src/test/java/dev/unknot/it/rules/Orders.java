package dev.unknot.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.api.QueryPlan;
import dev.unknot.api.Rule;
import dev.unknot.api.Rules;
import dev.unknot.api.Slot;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** A few orders and their buyers, and connections that have custom rules. */
final class Orders implements AutoCloseable {
  static final String JOIN =
      "SELECT o.id, b.name FROM orders o, buyer b WHERE o.buyer = b.id AND o.total > 5";
  static final String CORRELATED =
      "SELECT b.id, (SELECT COUNT(*) FROM orders o WHERE o.buyer = b.id) AS n FROM buyer b";

  final Scratch scratch;
  final Connection raw;

  record Custom(String name, Slot slot, UnaryOperator<QueryPlan> body) implements Rule {
    @Override
    public QueryPlan apply(QueryPlan plan) {
      return body.apply(plan);
    }
  }

  Orders(Database database) throws SQLException {
    scratch = database.scratch();
    scratch.execute(
        "CREATE TABLE buyer (id INT PRIMARY KEY, name VARCHAR(20), referrer INT)",
        "CREATE TABLE orders (id INT PRIMARY KEY, buyer INT, total INT)",
        "CREATE TABLE archive (total INT, extra INT, id INT PRIMARY KEY, buyer INT)",
        "INSERT INTO buyer VALUES (1, 'a', NULL), (2, 'b', 1), (3, 'c', 1)",
        "INSERT INTO orders VALUES (1, 1, 10), (2, 1, 20), (3, 2, 3), (4, NULL, 40), (5, 2, 50)",
        "INSERT INTO archive VALUES (70, 0, 7, 3)");
    raw = scratch.raw();
  }

  /** A connection in the default mode that throws instead of falling back. */
  Connection with(Rule... rules) throws SQLException {
    return with(List.of("unknot.fallback=false"), rules);
  }

  Connection with(List<String> settings, Rule... rules) throws SQLException {
    List.of(rules).forEach(Rules::register);
    try {
      return scratch.unknot(settings.toArray(String[]::new));
    } finally {
      List.of(rules).forEach(Rules::unregister);
    }
  }

  static Explanation explain(Connection connection, String sql) throws SQLException {
    return Explanation.of(connection, Query.of(sql));
  }

  /** Asserts that a statement gives the rows that another gives on the database's own driver. */
  void assertRows(Connection connection, String sql, String expected) throws SQLException {
    assertThat(rows(connection, sql)).containsExactlyInAnyOrderElementsOf(rows(raw, expected));
  }

  private static List<List<Object>> rows(Connection connection, String sql) throws SQLException {
    Answer answer = Answer.of(connection, Query.of(sql));
    if (answer.failed()) {
      throw answer.failure();
    }
    return answer.rows();
  }

  @Override
  public void close() throws SQLException {
    scratch.close();
  }
}

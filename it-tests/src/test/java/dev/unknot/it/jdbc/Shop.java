package dev.unknot.it.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** Customers and their purchases, with a raw connection and one that always rewrites. */
final class Shop implements AutoCloseable {
  static final String COUNTS =
      "SELECT c.id, c.name, (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id) AS n"
          + " FROM customer c ORDER BY c.id";

  /** Its markers are a lower bound on amounts, and an upper bound on customers. */
  static final String COUNTS_ABOVE =
      "SELECT c.id, (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id AND p.amount > ?) AS n"
          + " FROM customer c WHERE c.id <= ? ORDER BY c.id";

  final Database database;
  final Scratch scratch;
  final Connection raw;
  final Connection forced;

  Shop(Database database) throws SQLException {
    this(database, 10, database.scratch());
  }

  /** Big enough for the default mode to rewrite {@link #COUNTS}. */
  static Shop large(Database database) throws SQLException {
    Shop shop = new Shop(database, 1500, database.scratch());
    shop.scratch.execute(database.isMySqlFamily() ? "ANALYZE TABLE customer, purchase" : "ANALYZE");
    return shop;
  }

  Shop(Database database, int customers, Scratch scratch) throws SQLException {
    this.database = database;
    this.scratch = scratch;
    scratch.execute(
        "CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL,"
            + " credit DECIMAL(10, 2))",
        "CREATE TABLE purchase (id INT PRIMARY KEY, customer INT, amount INT, note VARCHAR(20))",
        insert("customer", customers, i -> i + ", 'name " + i + "', " + i + ".25"),
        insert(
            "purchase", 3 * customers, i -> i + ", " + (i % (customers - 2)) + ", " + i + ", 'n'"));
    raw = scratch.raw();
    forced = scratch.forced();
  }

  private static String insert(String table, int rows, IntFunction<String> row) {
    StringJoiner values = new StringJoiner("), (", "INSERT INTO " + table + " VALUES (", ")");
    for (int i = 1; i <= rows; i++) {
      values.add(row.apply(i));
    }
    return values.toString();
  }

  static Explanation explain(Connection swapped, String sql) throws SQLException {
    return Explanation.of(swapped, Query.of(sql));
  }

  static void assertRewrites(Connection swapped, String sql) throws SQLException {
    Explanation explanation = explain(swapped, sql);
    assertThat(explanation.rewritten()).as(explanation.reason()).isTrue();
  }

  /** Whether the driver's own result behind this one is a rewrite's, as its wrapper shows. */
  static boolean isRewritten(ResultSet result) {
    return result.getClass().getSimpleName().equals("RewrittenResultSet");
  }

  /** Asserts that a result came from a rewrite, and is the same in every detail. */
  void assertRewrittenLike(ResultSet original, ResultSet actual) throws SQLException {
    assertThat(isRewritten(actual)).as("rewritten").isTrue();
    assertLike(original, actual);
  }

  void assertLike(ResultSet original, ResultSet actual) throws SQLException {
    Comparison comparison = Comparison.of(database, true).to(Comparison.Depth.DETAILS);
    assertThat(comparison.between(Answer.read(original), Answer.read(actual))).isEmpty();
  }

  static ResultSet query(Connection connection, String sql) throws SQLException {
    return connection.createStatement().executeQuery(sql);
  }

  static List<String> firstColumn(ResultSet result) throws SQLException {
    List<String> values = new ArrayList<>();
    try (result) {
      while (result.next()) {
        values.add(result.getString(1));
      }
    }
    return values;
  }

  /** What a call returns or how it fails, in a form that can be compared. */
  static String outcome(Call call) {
    try {
      return String.valueOf(call.run());
    } catch (SQLException e) {
      return e.getClass().getName() + " " + e.getSQLState() + " " + e.getErrorCode();
    }
  }

  interface Call {
    Object run() throws SQLException;
  }

  @Override
  public void close() throws SQLException {
    scratch.close();
  }
}

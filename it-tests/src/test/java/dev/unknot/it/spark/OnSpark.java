package dev.unknot.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/**
 * Tests that share one small table on Spark. They are skipped if it is not running, unless {@code
 * -Dit.requireSpark} forbids that.
 */
abstract class OnSpark {
  static final String TWO_COUNTS =
      "SELECT (SELECT COUNT(*) FROM sale WHERE qty > 1) AS big,"
          + " (SELECT SUM(qty) FROM sale WHERE qty < 3)";

  static final String ENDLESS = "SELECT MAX(hash(id)) FROM range(1000000000000)";

  static Scratch scratch;

  @BeforeAll
  static void createTable() throws SQLException {
    scratch = null;
    if (Boolean.getBoolean("it.requireSpark")) {
      assertThat(Database.SPARK.available()).as("Spark is running").isTrue();
    }
    assumeTrue(Database.SPARK.available(), "run it-tests/databases.sh start spark");
    scratch = Database.SPARK.scratch();
    scratch.execute(
        "CREATE TABLE sale USING parquet AS SELECT * FROM"
            + " VALUES (1, 1, 'a'), (2, 2, 'b'), (3, 5, NULL), (4, NULL, 'a') v(id, qty, note)");
  }

  @AfterAll
  static void dropTable() throws SQLException {
    if (scratch != null) {
      scratch.close();
    }
  }

  static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Each row as its values with bars between them. */
  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.add(result.getString(i));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}

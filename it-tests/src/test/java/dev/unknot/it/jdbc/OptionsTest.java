package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.COUNTS_ABOVE;
import static dev.unknot.it.jdbc.Shop.assertRewrites;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.outcome;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;

class OptionsTest {
  @OnEachDatabase
  void maxRowsAndFetchSizeApplyAndCanChange(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      shop.forced.setAutoCommit(false);
      PreparedStatement prepared = shop.forced.prepareStatement(COUNTS);
      Statement plain = shop.forced.createStatement();
      prepared.setFetchSize(2);
      for (int max : List.of(3, 0, 5)) {
        prepared.setMaxRows(max);
        plain.setMaxRows(max);
        for (Shop.Call call :
            List.<Shop.Call>of(prepared::executeQuery, () -> plain.executeQuery(COUNTS))) {
          ResultSet result = (ResultSet) call.run();
          assertThat(isRewritten(result)).isTrue();
          assertThat(firstColumn(result)).hasSize(max == 0 ? 10 : max);
        }
      }
      PreparedStatement original = shop.raw.prepareStatement(COUNTS);
      original.setFetchSize(2);
      assertThat(prepared.executeQuery().getFetchSize())
          .isEqualTo(original.executeQuery().getFetchSize());
    }
  }

  @OnEachDatabase
  void aRewrittenResultScrolls(Database database) throws SQLException {
    assumeTrue(database != Database.SQLITE, "its driver does not scroll");
    try (Shop shop = new Shop(database)) {
      ResultSet result =
          shop.forced
              .prepareStatement(
                  COUNTS, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
              .executeQuery();
      assertThat(isRewritten(result)).isTrue();
      assertThat(result.last()).isTrue();
      assertThat(result.getInt("id")).isEqualTo(10);
      assertThat(result.absolute(2)).isTrue();
      assertThat(result.getString("name")).isEqualTo("name 2");
    }
  }

  @OnEachDatabase
  void anUpdatableResultIsNotRewritten(Database database) throws SQLException {
    assumeTrue(database != Database.SQLITE, "its driver has no updatable results");
    String sql =
        "SELECT id, name FROM customer WHERE EXISTS"
            + " (SELECT 1 FROM purchase p WHERE p.customer = customer.id AND p.amount = 4)";
    try (Shop shop = new Shop(database)) {
      assertRewrites(shop.forced, sql);
      ResultSet result =
          shop.forced
              .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
              .executeQuery(sql);
      assertThat(result.next()).isTrue();
      result.updateString("name", "changed");
      result.updateRow();
      assertThat(firstColumn(query(shop.raw, "SELECT id FROM customer WHERE name = 'changed'")))
          .containsExactly("4");
    }
  }

  @OnEachDatabase
  void resultsCloseWithTheirExecutionAndTheirStatement(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      PreparedStatement statement = shop.forced.prepareStatement(COUNTS_ABOVE);
      statement.setInt(1, 0);
      statement.setInt(2, 3);
      ResultSet first = statement.executeQuery();
      ResultSet second = statement.executeQuery();
      assertThat(isRewritten(second)).isTrue();
      // SQLite's driver hands out one object again and again.
      assertThat(first.isClosed()).isEqualTo(database != Database.SQLITE);
      statement.close();
      assertThat(second.isClosed()).isTrue();
      assertThatThrownBy(statement::executeQuery).isInstanceOf(SQLException.class);

      PreparedStatement completing = shop.forced.prepareStatement(COUNTS);
      completing.closeOnCompletion();
      ResultSet result = completing.executeQuery();
      assertThat(completing.isClosed()).isFalse();
      result.close();
      assertThat(completing.isClosed()).isTrue();
    }
  }

  @OnEachDatabase
  void nothingExtraIsSentWhileAResultStreams(Database database) throws SQLException {
    assumeTrue(database.isMySqlFamily());
    try (Shop shop = new Shop(database)) {
      PreparedStatement streaming = shop.forced.prepareStatement(COUNTS);
      streaming.setFetchSize(database == Database.MYSQL ? Integer.MIN_VALUE : 1);
      ResultSet open = streaming.executeQuery();
      assertThat(isRewritten(open)).isTrue();
      assertThat(open.next()).isTrue();
      assertThat(streaming.getMetaData().getColumnLabel(3)).isEqualTo("n");
      assertThat(explain(shop.forced, COUNTS).reason()).contains("streaming");
      assertThat(open.next()).isTrue();

      ResultSet again = streaming.executeQuery();
      assertThat(isRewritten(again)).isTrue();
      assertThat(firstColumn(again)).hasSize(10);
      assertRewrites(shop.forced, COUNTS);
    }
  }

  @OnEachDatabase
  void warningsAndRowCountsAreThoseOfTheCallersStatement(Database database) throws SQLException {
    assumeTrue(database.isMySqlFamily());
    try (Shop shop = new Shop(database)) {
      String warns = COUNTS.replace("c.name,", "c.name + 0 AS x,");
      PreparedStatement statement = shop.forced.prepareStatement(warns);
      assertThat(isRewritten(statement.executeQuery())).isTrue();
      assertThat(statement.getWarnings().getMessage()).contains("Truncated incorrect");

      run(shop.forced, "UPDATE customer SET credit = 0 WHERE id < 4");
      assertThat(firstColumn(query(shop.forced, COUNTS.replace("c.id, c.name", "ROW_COUNT()"))))
          .containsOnly("3");
    }
  }

  @OnEachDatabase
  @Timeout(60)
  void cancelAndTimeoutStopARewriteAndNothingRunsAfter(Database database) throws Exception {
    // Neither form could finish, so a fallback would run into the test's own timeout.
    String endless =
        "SELECT (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id) AS n FROM customer c"
            + " JOIN (SELECT MAX(a.amount + b.amount + d.amount) AS m"
            + " FROM purchase a, purchase b, purchase d) big ON big.m > c.id";
    try (Shop shop = new Shop(database, 1500, database.scratch())) {
      Connection connection = shop.scratch.unknot("unknot.mode=always");
      assertRewrites(connection, endless);
      PreparedStatement statement = connection.prepareStatement(endless);
      CompletableFuture<Void> cancelling =
          CompletableFuture.runAsync(
              () -> outcome(() -> cancel(statement)),
              CompletableFuture.delayedExecutor(700, TimeUnit.MILLISECONDS));
      assertThatThrownBy(() -> firstColumn(statement.executeQuery()))
          .isInstanceOf(SQLException.class);
      cancelling.join();
      if (database != Database.SQLITE) {
        statement.setQueryTimeout(1);
        assertThatThrownBy(statement::executeQuery).isInstanceOf(SQLException.class);
      }
      assertRewrites(connection, endless);
      shop.assertRewrittenLike(
          query(shop.raw, COUNTS_ABOVE.replace("?", "5")),
          query(connection, COUNTS_ABOVE.replace("?", "5")));
    }
  }

  private static Object cancel(Statement statement) throws SQLException {
    statement.cancel();
    return null;
  }
}

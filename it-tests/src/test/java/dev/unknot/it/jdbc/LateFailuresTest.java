package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlite.Function;

/** A rewrite fails after the caller has had some of its rows. */
@Timeout(120)
public class LateFailuresTest {
  private static final int CUSTOMERS = 300;

  /** Unsorted, so that rows arrive as they are made, and with many that are alike. */
  private static final String SQL =
      "SELECT flaky(c.id) % 7 AS x, (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id) AS n FROM customer c";

  private static final AtomicInteger CALLS_LEFT = new AtomicInteger();

  public static int flaky(int value) throws SQLException {
    if (CALLS_LEFT.decrementAndGet() == 0) {
      throw new SQLException("armed", "22000");
    }
    return value;
  }

  @OnEachDatabase
  void theOriginalGoesOnWhereTheRewriteFailed(Database database) throws SQLException {
    try (Shop shop = shop(database)) {
      Connection ours = armed(shop);
      ours.setAutoCommit(database != Database.POSTGRES);
      run(ours, "UPDATE customer SET name = 'kept' WHERE id = 1");
      long before = Statistics.current().fallbacks();
      ResultSet rows = lazily(ours, database);
      assertThat(isRewritten(rows)).isTrue();
      assertThat(rows.next()).isTrue();
      assertThat(Statistics.current().fallbacks()).as("it has not failed yet").isEqualTo(before);
      List<String> actual = new ArrayList<>();
      do {
        actual.add(rows.getString("x") + " " + rows.getString("n"));
      } while (rows.next());

      List<String> expected = new ArrayList<>();
      for (ResultSet raw = query(shop.raw, SQL.replace("flaky", "")); raw.next(); ) {
        expected.add(raw.getString(1) + " " + raw.getString(2));
      }
      assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(Statistics.current().fallbacks()).isEqualTo(before + 1);
      ours.setAutoCommit(true);
      assertThat(firstColumn(query(shop.raw, "SELECT name FROM customer WHERE id = 1")))
          .containsExactly("kept");
    }
  }

  @Test
  void theOriginalGoesOnAfterMoreRowsThanTheHeapKeepsHashesOf() throws SQLException {
    String sql =
        SQL.replace("flaky(c.id) % 7", "flaky(d.id * 13 + e.id)")
            + ", customer d, customer e WHERE c.id <= 13";
    try (Shop shop = shop(Database.SQLITE)) {
      shop.scratch.execute("CREATE INDEX by_customer ON purchase (customer)");
      Connection ours = armed(shop);
      CALLS_LEFT.set(1_100_000);
      long before = Statistics.current().fallbacks();
      ResultSet rows = query(ours, sql);
      assertThat(isRewritten(rows)).isTrue();
      assertThat(counted(rows)).isEqualTo(counted(query(shop.raw, sql.replace("flaky", ""))));
      assertThat(Statistics.current().fallbacks()).isEqualTo(before + 1);
    }
  }

  private static Map<List<Integer>, Integer> counted(ResultSet rows) throws SQLException {
    Map<List<Integer>, Integer> counts = new HashMap<>();
    while (rows.next()) {
      counts.merge(List.of(rows.getInt(1), rows.getInt(2)), 1, Integer::sum);
    }
    return counts;
  }

  @Test
  void twoDifferentAnswersAreNeverMixed() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = shop(Database.POSTGRES)) {
      Connection ours = armed(shop);
      ours.setAutoCommit(false);
      ResultSet rows = lazily(ours, Database.POSTGRES);
      assertThat(rows.next()).isTrue();
      shop.scratch.execute("DELETE FROM purchase");
      assertThatThrownBy(() -> firstColumn(rows)).hasMessageContaining("armed");
    }
  }

  private static Shop shop(Database database) throws SQLException {
    Scratch scratch =
        database == Database.H2 ? database.scratch("LAZY_QUERY_EXECUTION=1") : database.scratch();
    return new Shop(database, CUSTOMERS, scratch);
  }

  private static ResultSet lazily(Connection ours, Database database) throws SQLException {
    Statement statement = ours.createStatement();
    statement.setFetchSize(database == Database.MYSQL ? Integer.MIN_VALUE : 20);
    return statement.executeQuery(SQL);
  }

  /** A connection on which the function fails at its hundredth call, and never again. */
  private static Connection armed(Shop shop) throws SQLException {
    Connection ours = shop.scratch.unknot("unknot.mode=always");
    CALLS_LEFT.set(100);
    switch (shop.database) {
      case H2 ->
          run(
              ours,
              "CREATE ALIAS flaky DETERMINISTIC FOR '"
                  + LateFailuresTest.class.getName()
                  + ".flaky'");
      case SQLITE ->
          Function.create(
              ours.unwrap(org.sqlite.SQLiteConnection.class),
              "flaky",
              new Function() {
                @Override
                protected void xFunc() throws SQLException {
                  result(flaky(value_int(0)));
                }
              },
              1,
              Function.FLAG_DETERMINISTIC);
      case POSTGRES ->
          run(
              ours,
              "CREATE SEQUENCE calls",
              "CREATE FUNCTION flaky(id int) RETURNS int STABLE LANGUAGE plpgsql AS $$ BEGIN"
                  + " IF nextval('calls') = 100 THEN RAISE 'armed'; END IF; RETURN id; END $$");
      default -> {
        run(
            ours,
            "CREATE FUNCTION flaky(id INT) RETURNS INT DETERMINISTIC NO SQL BEGIN SET @calls = @calls + 1;"
                + " IF @calls = 100 THEN SIGNAL SQLSTATE '45000'; END IF; RETURN id; END");
        // The first execution also starts the original, to see its types. On a fast machine that
        // gets as far as the hundredth call, so it is over before the count begins.
        firstColumn(lazily(ours, shop.database));
        run(ours, "SET @calls = 0");
      }
    }
    return ours;
  }
}

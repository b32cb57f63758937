package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.assertRewrites;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import dev.unknot.it.Fork;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The original never reaches the costly subquery, while a join computes it in full. */
@Timeout(120)
class SessionLimitsTest {
  private static final String SQL =
      "SELECT c.id, CASE WHEN c.credit < 0 THEN (SELECT COUNT(DISTINCT a.amount * 10000 + b.amount)"
          + " FROM purchase a, purchase b WHERE a.customer = c.id AND a.amount <> b.amount) END AS n"
          + " FROM customer c";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "POSTGRES | SET jit = off; SET statement_timeout = 400",
        "POSTGRES | SET temp_file_limit = '1MB'",
        "MARIADB | SET max_statement_time = 0.4",
        "MARIADB | SET tmp_disk_table_size = 100000, tmp_memory_table_size = 100000, max_session_mem_used = 4000000",
        "MYSQL | SET max_execution_time = 400",
        "H2 | SET QUERY_TIMEOUT 400"
      })
  void aRewriteThatMeetsALimitFallsBackAndIsDropped(Database database, String limit)
      throws SQLException {
    assumeTrue(database.available());
    try (Shop shop = Shop.large(database)) {
      for (boolean autoCommit : new boolean[] {true, false}) {
        String sql = SQL.replace("AS n", "AS n" + autoCommit);
        Connection ours = shop.scratch.unknot("unknot.mode=always");
        assertRewrites(ours, sql);
        run(ours, limit);
        ours.setAutoCommit(autoCommit);
        run(ours, "UPDATE customer SET name = '" + autoCommit + "' WHERE id = 1");
        long before = Statistics.current().fallbacks();
        for (int run = 0; run < 3; run++) {
          assertThat(firstColumn(query(ours, sql))).hasSize(1500);
        }
        assertThat(Statistics.current().fallbacks()).isEqualTo(before + 1);
        assertThat(explain(ours, sql).reason()).contains("its rewrite failed");
        ours.setAutoCommit(true);
        assertThat(firstColumn(query(shop.raw, "SELECT name FROM customer WHERE id = 1")))
            .containsExactly("" + autoCommit);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "POSTGRES | SET jit = off; SET statement_timeout = 300 | SHOW statement_timeout",
        "MARIADB | SET max_statement_time = 0.3 | SELECT @@max_statement_time",
        "MYSQL | SET max_execution_time = 300 | SELECT @@max_execution_time"
      })
  void measuringUnderATimeLimitFailsNothingAndLeavesTheLimit(
      Database database, String limit, String show) throws SQLException {
    assumeTrue(database.available());
    try (Shop shop = Shop.large(database)) {
      Connection ours = shop.scratch.unknot();
      run(ours, limit);
      ours.setAutoCommit(false);
      List<String> set = firstColumn(query(ours, show));
      for (int run = 0; run < 8; run++) {
        assertThat(firstColumn(query(ours, SQL))).hasSize(1500);
        assertThat(firstColumn(query(ours, show))).isEqualTo(set);
      }
      assertThat(explain(ours, SQL).rewritten()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "autosave=never",
        "autosave=always&cleanupSavepoints=true",
        "autosave=conservative&cleanupSavepoints=true",
        "preferQueryMode=simple",
        "prepareThreshold=-1",
        "stringtype=unspecified&prepareThreshold=1",
        "defaultRowFetchSize=100"
      })
  void budgetsHoldAndAreLiftedUnderAnyDriverSettings(String settings) throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    String sql = COUNTS.replace("ORDER", "WHERE c.name <> ? ORDER");
    try (Shop shop = new Shop(Database.POSTGRES, 1500, Database.POSTGRES.scratch(settings))) {
      shop.scratch.execute("ANALYZE");
      for (boolean autoCommit : new boolean[] {true, false}) {
        Connection ours = shop.scratch.unknot("unknot.fallback=false");
        ours.setAutoCommit(autoCommit);
        run(ours, "SET statement_timeout = '1min'");
        String text = sql.replace("AS n", "AS n" + autoCommit);
        PreparedStatement statement = ours.prepareStatement(text);
        for (int run = 1; run < 7; run++) {
          statement.setString(1, "name " + run);
          assertThat(firstColumn(statement.executeQuery())).hasSize(1499);
          assertThat(firstColumn(query(ours, "SHOW statement_timeout"))).containsExactly("1min");
        }
        assertThat(explain(ours, text).reason()).contains("the original was stopped after");
        ours.setAutoCommit(true);
      }
    }
  }

  @Test
  void aLongListIsNoReasonToRunOutOfHeap() throws Exception {
    Fork fork =
        Fork.java(
            "-Xmx128m", "-cp", System.getProperty("java.class.path"), LongList.class.getName());
    assertThat(fork.output()).contains("300000: false 10", "20000: true 10");
    assertThat(fork.exitCode()).isZero();
  }

  /** The shorter list is near the most that such a heap may plan. */
  static final class LongList {
    private LongList() {}

    public static void main(String[] arguments) throws SQLException {
      try (Shop shop = new Shop(Database.H2)) {
        for (int numbers : new int[] {300_000, 20_000}) {
          String list =
              IntStream.range(0, numbers)
                  .mapToObj(Integer::toString)
                  .collect(Collectors.joining(", "));
          ResultSet rows =
              query(shop.forced, COUNTS.replace("ORDER", "WHERE c.id IN (" + list + ") ORDER"));
          System.out.println(numbers + ": " + isRewritten(rows) + " " + firstColumn(rows).size());
        }
      }
    }
  }
}

package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.dialect.TimeLimiter;
import dev.unknot.it.Database;
import dev.unknot.it.engine.Limited;
import dev.unknot.it.engine.Link;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MariaDB crashes if a timer fires while it plans to split a grouped table. Ours never can. */
@Timeout(120)
class InterruptedSplitsTest {
  private static final String GROUPS =
      "SELECT customer, COUNT(note) n FROM purchase GROUP BY customer";

  private Shop shop;

  @BeforeEach
  void open() throws SQLException {
    assumeTrue(Database.MARIADB.available());
    shop = Shop.large(Database.MARIADB);
    shop.scratch.execute(
        "CREATE INDEX buyer ON purchase (customer)",
        "CREATE VIEW totals AS " + GROUPS,
        "ANALYZE TABLE purchase");
  }

  @AfterEach
  void close() throws SQLException {
    if (shop != null) {
      shop.close();
    }
  }

  /** Timers of some microseconds stand for a server that stalls as it plans. */
  @Test
  void aTimerMayFireAtAnyMomentOfThePlanning() throws SQLException {
    String sql =
        "SELECT a.n, b.n, d.n FROM customer c LEFT JOIN totals a ON a.customer = c.id"
            + " LEFT JOIN totals b ON b.customer = c.id LEFT JOIN totals d ON d.customer = c.id"
            + " WHERE c.id IN (1, 2) LIMIT 1";
    Limited limited = Limited.on(shop.raw, shop.scratch.url());
    Random random = new Random(1);
    TimeLimiter.Sender hurried =
        new TimeLimiter.Sender() {
          @Override
          public Statement prepare(String text) {
            return limited.statement();
          }

          @Override
          public void execute(Statement prepared, String text) throws SQLException {
            assertThat(text).contains("= 0.001");
            String seconds = String.format(Locale.ROOT, "= 0.%06d", 1 + random.nextInt(200));
            prepared.execute(text.replace("= 0.001", seconds));
          }
        };
    int overruns = 0;
    for (int i = 0; i < 8_000; i++) {
      try {
        limited.limiter().run(new TimeLimiter.Text(sql, 0, 0, 0), 1_000_000, hurried, rows -> {});
      } catch (TimeLimiter.Overrun expected) {
        overruns++;
      }
    }
    assertThat(overruns).isPositive();
    assertThat(firstColumn(query(shop.raw, sql))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:mariadb", "jdbc:mysql"})
  void aSlowOriginalThatMayBeSplitIsStoppedByItsRows(String driver)
      throws SQLException, IOException {
    for (String groups : List.of("totals", "(" + GROUPS + ")")) {
      String sql = withCounts(groups, "c.id > 0");
      List<String> expected = firstColumn(query(shop.raw, sql));
      try (Link link = new Link(shop.scratch.url(), 0);
          Connection connection = connect(link, driver)) {
        List<String> sent = link.record();
        ResultSet rows = query(connection, sql);
        assertThat(isRewritten(rows)).as(() -> String.join("\n", sent)).isTrue();
        assertThat(firstColumn(rows)).isEqualTo(expected);
        assertThat(sent)
            .filteredOn(request -> request.contains(sql) && request.contains("ROWS EXAMINED"))
            .isNotEmpty();
        assertThat(sent)
            .noneMatch(
                request -> request.contains(sql) && request.contains("max_statement_time ="));
      }
    }
  }

  @Test
  void aFormThatLeadsKeepsThePlanOfItsTrial() throws SQLException, IOException {
    String sql = withCounts("totals", "c.id > 0");
    try (Link link = new Link(shop.scratch.url(), 0);
        Connection connection = connect(link, "jdbc:mariadb")) {
      List<String> sent = link.record();
      for (int run = 0; run < 6; run++) {
        firstColumn(query(connection, sql));
      }
      assertThat(sent)
          // The first byte of a packet after its header is the command, and 3 runs a text.
          .filteredOn(request -> request.contains("unknot:id") && request.charAt(4) == 3)
          .hasSizeGreaterThan(3)
          .allMatch(request -> request.contains("split_materialized=off"));
    }
  }

  /** Its estimate is far too high, so its budget is ample. */
  @Test
  void aQuickOriginalThatMayBeSplitAnswersWithAllItsRows() throws SQLException, IOException {
    String sql = withCounts("totals", "c.id > 0 AND c.id + 0 < 3");
    try (Link link = new Link(shop.scratch.url(), 0);
        Connection connection = connect(link, "jdbc:mariadb")) {
      List<String> sent = link.record();
      assertThat(firstColumn(query(connection, sql))).isEqualTo(firstColumn(query(shop.raw, sql)));
      assertThat(sent).anyMatch(request -> request.contains("ROWS EXAMINED"));
    }
  }

  private static String withCounts(String groups, String filter) {
    return "SELECT g.n + (SELECT COUNT(*) FROM purchase p WHERE p.amount = c.id) AS n"
        + (" FROM customer c JOIN " + groups + " g ON g.customer = c.id")
        + (" WHERE " + filter + " ORDER BY c.id");
  }

  private Connection connect(Link link, String driver) throws SQLException {
    String url = link.redirect(shop.scratch.unknotUrl("fallback=false"));
    return DriverManager.getConnection(
        driver.equals("jdbc:mysql")
            ? url.replace(":mariadb", ":mysql").replace("disable", "DISABLED")
            : url);
  }
}

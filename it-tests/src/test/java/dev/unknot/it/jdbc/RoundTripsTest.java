package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.unknot.UnknotDataSource;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.engine.Link;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Timeout;

/** What a settled statement sends, on a link with 2 ms each way. */
@Timeout(180)
class RoundTripsTest {
  private static final String SLOW = COUNTS.replace("ORDER", "WHERE c.credit > ? ORDER");
  private static final String QUICK = COUNTS.replace("ORDER", "WHERE c.id = ? ORDER");
  private static final String SINGLE = "SELECT id FROM customer WHERE id = ? OR name = 'x' LIMIT 5";
  private static final int SETTLING_RUNS = 16;
  private static final int COUNTED_RUNS = 9;

  @OnEachDatabase
  void whatStaysAsWrittenTakesNoExtraTrip(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Shop shop = new Shop(database);
        Link link = new Link(shop.scratch.url(), 2);
        Connection ours = DriverManager.getConnection(link.redirect(shop.scratch.unknotUrl()))) {
      for (String sql : List.of(QUICK, SINGLE)) {
        for (int variant = 0; variant < 4; variant++) {
          ours.setAutoCommit(variant < 2);
          assertThat(usualTrips(ours, link, sql, variant % 2 == 0, false)).as(sql).isEqualTo(1);
        }
      }
    }
  }

  @OnEachDatabase
  void aRewriteTakesOneExtraTrip(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Shop shop = Shop.large(database);
        Link link = new Link(shop.scratch.url(), 2);
        Connection ours =
            DriverManager.getConnection(
                link.redirect(shop.scratch.unknotUrl("unknot.fallback=false")))) {
      shop.scratch.execute("CREATE VIEW bought AS SELECT * FROM purchase");
      for (int variant = 0; variant < 4; variant++) {
        ours.setAutoCommit(variant < 2);
        String sql = variant == 3 ? SLOW.replace("purchase", "bought") : SLOW;
        assertThat(usualTrips(ours, link, sql, variant % 2 == 0, true))
            .as("%d", variant)
            .isEqualTo(2);
      }
      assertThat(link.connections()).as("no cancel opened another").isEqualTo(1);
    }
  }

  @OnEachDatabase
  void aConnectionThatIsBorrowedAnewNeedNotAskForItsSession(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Shop shop = new Shop(database);
        Link link = new Link(shop.scratch.url(), 2);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(link.redirect(shop.scratch.url()));
      pool.setMaximumPoolSize(1);
      java.util.Properties always = new java.util.Properties();
      always.setProperty("unknot.mode", "always");
      DataSource source = new UnknotDataSource(pool, always);
      for (int run = 0; run < 4; run++) {
        try (Connection borrowed = source.getConnection()) {
          long before = link.trips();
          assertThat(send(borrowed, SLOW, false, run)).isTrue();
          assertThat(run == 0 ? 2 : link.trips() - before).isEqualTo(2);
        }
      }
    }
  }

  @OnEachDatabase
  void commentsReachTheServerWhereTheyStood(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    String sql =
        "/* hostgroup=2 */ "
            + COUNTS.replace("FROM customer", "-- inner\nFROM customer")
            + " /*trace='7'*/;";
    try (Shop shop = Shop.large(database);
        Link link = new Link(shop.scratch.url(), 0);
        Connection ours = DriverManager.getConnection(link.redirect(shop.scratch.unknotUrl()))) {
      List<String> sent = link.record();
      for (int run = 0; run < 4; run++) {
        assertThat(firstColumn(query(ours, sql))).hasSize(1500);
      }
      assertThat(explain(ours, sql).sql())
          .startsWith("/* hostgroup=2 */ -- inner\nSELECT")
          .endsWith("/*trace='7'*/");
      assertThat(sent)
          .filteredOn(
              text ->
                  text.contains("GROUP BY")
                      && text.contains("purchase")
                      && !text.contains("EXPLAIN")
                      && !text.contains("WHERE false"))
          .anyMatch(
              text ->
                  text.matches("(?s)[^ ]*/\\* hostgroup=2 \\*/ -- inner\n.*/\\*trace='7'\\*/.*"));
    }
  }

  /** The median, which leaves out a rare trial. */
  private static long usualTrips(
      Connection ours, Link link, String sql, boolean prepared, boolean rewritten)
      throws SQLException {
    List<Long> trips = new ArrayList<>();
    for (int run = 0; run < SETTLING_RUNS + COUNTED_RUNS; run++) {
      long before = link.trips();
      boolean wasRewritten = send(ours, sql, prepared, run);
      if (run >= SETTLING_RUNS) {
        trips.add(wasRewritten == rewritten ? link.trips() - before : Long.MAX_VALUE);
      }
      if (!ours.getAutoCommit()) {
        ours.commit();
      }
    }
    Collections.sort(trips);
    return trips.get(COUNTED_RUNS / 2);
  }

  private static boolean send(Connection on, String sql, boolean prepared, int value)
      throws SQLException {
    if (!prepared) {
      try (Statement statement = on.createStatement()) {
        return isRewritten(statement.executeQuery(sql.replace("?", Integer.toString(value))));
      }
    }
    try (PreparedStatement statement = on.prepareStatement(sql)) {
      statement.setInt(1, value);
      return isRewritten(statement.executeQuery());
    }
  }
}

package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.engine.Link;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Timeout;

/** Each page has the rows that the raw driver gives it, so that pages from anywhere fit. */
@Timeout(120)
class PagesTest {
  /** Customers 2 and 3 tie, and so do 4 and 5, and so on. */
  private static final String IN_PAIRS = COUNTS.replace("ORDER BY c.id", "ORDER BY c.credit");

  private static Shop shop(Database database) throws SQLException {
    Shop shop = new Shop(database, 20, database.scratch());
    shop.scratch.execute("UPDATE customer SET credit = id - id % 2");
    return shop;
  }

  @OnEachDatabase
  void onlyAPageWhoseEdgeATieCrossesIsLeftToTheOriginal(Database database) throws SQLException {
    try (Shop shop = shop(database)) {
      PreparedStatement prepared = shop.forced.prepareStatement(IN_PAIRS + " LIMIT ? OFFSET ?");
      for (int limit : new int[] {1, 4, 5, 30}) {
        for (int offset : new int[] {0, 1, 2, 3, 16, 17, 19, 20}) {
          String sql = IN_PAIRS + " LIMIT " + limit + " OFFSET " + offset;
          boolean clean = isEdge(offset) && isEdge(offset + limit);
          prepared.setInt(1, limit);
          prepared.setInt(2, offset);
          List<String> expected = firstColumn(query(shop.raw, sql));
          for (ResultSet page : List.of(query(shop.forced, sql), prepared.executeQuery())) {
            assertThat(isRewritten(page)).as(sql).isEqualTo(clean);
            // H2 itself breaks ties at random.
            if (clean || database != Database.H2) {
              assertThat(firstColumn(page)).containsExactlyInAnyOrderElementsOf(expected);
            }
          }
        }
      }
    }
  }

  private static boolean isEdge(int rowsBefore) {
    return rowsBefore == 0 || rowsBefore >= 20 || rowsBefore % 2 == 1;
  }

  @OnEachDatabase
  void everyWayToCutIsProbed(Database database) throws SQLException {
    String inner =
        COUNTS.replace(
            "FROM customer c", "FROM (SELECT * FROM customer ORDER BY credit LIMIT %d) c");
    String unsorted = COUNTS.replace("ORDER BY c.id", "LIMIT %d");
    // Counts are 3 or 4 for most, and 0 for the last three.
    String byCount = COUNTS.replace("ORDER BY c.id", "ORDER BY n LIMIT %d");
    try (Shop shop = shop(database)) {
      for (Map.Entry<String, Integer> cut : Map.of(inner, 5, unsorted, 20, byCount, 3).entrySet()) {
        String sql = cut.getKey();
        assertThat(isRewritten(query(shop.forced, sql.formatted(cut.getValue())))).as(sql).isTrue();
        assertThat(isRewritten(query(shop.forced, sql.formatted(2)))).as(sql).isFalse();
      }
      Statement statement = shop.forced.createStatement();
      for (int most = 1; most < 5; most++) {
        statement.setMaxRows(most);
        assertThat(isRewritten(statement.executeQuery(IN_PAIRS))).isEqualTo(isEdge(most));
      }
    }
  }

  @OnEachDatabase
  void aTotalOrderNeedsNoProbe(Database database) throws Exception {
    assumeTrue(!database.isEmbedded());
    try (Shop shop = shop(database);
        Link link = new Link(shop.scratch.url(), 0);
        Connection ours =
            DriverManager.getConnection(
                link.redirect(shop.scratch.unknotUrl("unknot.mode=always")))) {
      List<String> sent = link.record();
      assertThat(isRewritten(query(ours, IN_PAIRS + ", c.id LIMIT 4 OFFSET 2"))).isTrue();
      assertThat(sent).noneMatch(text -> text.contains("RANK"));
      assertThat(isRewritten(query(ours, IN_PAIRS + " LIMIT 4 OFFSET 1"))).isTrue();
      assertThat(sent).anyMatch(text -> text.contains("RANK"));
    }
  }

  /** The raw connection stands for another JVM, or for a fallback. */
  @OnEachDatabase
  void pagesFromDifferentPlacesFit(Database database) throws SQLException {
    String sql = IN_PAIRS + " DESC LIMIT 3 OFFSET ";
    try (Shop shop = shop(database)) {
      List<String> raw = new ArrayList<>();
      List<String> mixed = new ArrayList<>();
      for (int page = 0; page < 7; page++) {
        raw.addAll(firstColumn(query(shop.raw, sql + 3 * page)));
        mixed.addAll(firstColumn(query(page % 2 == 0 ? shop.forced : shop.raw, sql + 3 * page)));
      }
      assumeTrue(database != Database.H2 && Set.copyOf(raw).size() == 20, "the raw pages fit");
      assertThat(mixed).containsExactlyInAnyOrderElementsOf(raw);
    }
  }
}

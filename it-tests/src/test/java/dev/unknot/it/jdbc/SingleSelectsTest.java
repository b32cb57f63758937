package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.outcome;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.UnknotDataSource;
import dev.unknot.it.CountingSource;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.run.Explanation;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.postgresql.util.PGobject;
import org.sqlite.Function;
import org.sqlite.SQLiteConnection;

/** A single SELECT reaches the planner by being slow. */
@Timeout(120)
class SingleSelectsTest {
  @OnEachDatabase
  void aSlowViewIsRewrittenAfterItsFirstRuns(Database database) throws SQLException {
    try (Shop shop = Shop.large(database)) {
      shop.scratch.execute("CREATE VIEW counted AS " + COUNTS.replace(" ORDER BY c.id", ""));
      Connection ours = shop.scratch.unknot("unknot.fallback=false");
      String sql = "SELECT id, n FROM counted WHERE id > ?";
      PreparedStatement statement = ours.prepareStatement(sql);
      List<Boolean> rewritten = new ArrayList<>();
      for (int run = 0; run < 8; run++) {
        statement.setInt(1, run);
        ResultSet rows = statement.executeQuery();
        rewritten.add(isRewritten(rows));
        assertThat(firstColumn(rows)).hasSize(1500 - run);
      }
      assertThat(rewritten).startsWith(false).contains(true);
      assertThat(explain(ours, sql).rewritten()).isTrue();
    }
  }

  @Test
  void anOriginalThatIsStoppedAfterItsFirstRowHasProvedSlow() throws SQLException {
    try (Shop shop = Shop.large(Database.SQLITE)) {
      shop.scratch.execute("CREATE VIEW counted AS " + COUNTS.replace(" ORDER BY c.id", ""));
      Connection ours = shop.scratch.unknot("unknot.fallback=false");
      Statement statement = ours.createStatement();
      Function stallsOnce =
          new Function() {
            private int calls;

            @Override
            protected void xFunc() throws SQLException {
              if (++calls == 3) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(2));
                statement.cancel();
              }
              result(value_int(0));
            }
          };
      Function.create(
          ours.unwrap(SQLiteConnection.class),
          "stalls",
          stallsOnce,
          1,
          Function.FLAG_DETERMINISTIC);
      String sql = "SELECT stalls(id) AS id, n FROM counted";
      ResultSet first = statement.executeQuery(sql);
      assertThatThrownBy(() -> firstColumn(first)).hasMessageContaining("interrupted");
      assertThat(isRewritten(statement.executeQuery(sql))).isTrue();
    }
  }

  /** A busy machine can make a few runs slow, but not those of many shapes. */
  @Test
  void whatIsQuickIsNotPlanned() throws SQLException {
    try (Shop shop = new Shop(Database.H2)) {
      CountingSource source = new CountingSource(shop.scratch::raw);
      try (Connection ours = new UnknotDataSource(source.dataSource()).getConnection();
          Statement statement = ours.createStatement()) {
        int planned = 0;
        for (int shape = 0; shape < 20; shape++) {
          String sql =
              "SELECT DISTINCT id AS x"
                  + shape
                  + " FROM customer WHERE id = %d OR name = 'x' LIMIT 3";
          int open = source.openStatements();
          long calls = source.calls();
          for (int run = 0; run < 20; run++) {
            firstColumn(statement.executeQuery(sql.formatted(run)));
          }
          planned += source.calls() > calls || source.openStatements() > open ? 1 : 0;
        }
        assertThat(planned).isLessThan(5);
      }
    }
  }

  @Test
  void withoutValuesExplainTellsWhatExecutionsDid() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    // The database can neither estimate nor describe it without the values' types.
    String sql = COUNTS.replace("ORDER", "WHERE ? IS NULL OR c.id > ? + ? ORDER");
    try (Shop shop = Shop.large(Database.POSTGRES)) {
      Connection ours = shop.scratch.unknot("unknot.fallback=false");
      PreparedStatement statement = ours.prepareStatement(sql);
      ResultSet rows = null;
      for (int run = 0; run < 12; run++) {
        for (int marker = 1; marker <= 3; marker++) {
          statement.setInt(marker, 1);
        }
        rows = statement.executeQuery();
      }
      assertThat(isRewritten(rows)).isTrue();
      Explanation told = Explanation.read(query(ours, "EXPLAIN REWRITE " + sql));
      assertThat(told.rewritten()).isTrue();
      assertThat(told.reason()).contains("measured: this form takes", "its executions");
      assertThat(told.markers()).contains(2, 3);
    }
  }

  /** What was described for the first value says nothing about the types of later results. */
  @OnEachDatabase
  void eachResultHasTheTypesThatTheOriginalsReallyHas(Database database) throws SQLException {
    String sql = COUNTS.replace("c.name", "c.id * ? AS x");
    try (Shop shop = new Shop(database)) {
      PreparedStatement ours = shop.forced.prepareStatement(sql);
      for (Object value : List.<Object>of(2, new BigDecimal("1.50"), 5_000_000_000L, 2.5, 3)) {
        PreparedStatement raw = shop.raw.prepareStatement(sql);
        raw.setObject(1, value);
        ours.setObject(1, value);
        assertThat(outcome(() -> typed(ours.executeQuery())))
            .isEqualTo(outcome(() -> typed(raw.executeQuery())));
      }
      assertThat(isRewritten(ours.executeQuery())).isTrue();
    }
  }

  private static String typed(ResultSet rows) throws SQLException {
    rows.next();
    return rows.getMetaData().getColumnType(2)
        + " "
        + rows.getObject(2).getClass()
        + " "
        + rows.getString(2);
  }

  private enum Mood {
    GLAD
  }

  @Test
  void theDriversOwnKindsOfValueStopNoRewrite() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    UUID key = new UUID(1, 2);
    try (Shop shop = new Shop(Database.POSTGRES)) {
      shop.scratch.execute(
          "CREATE TYPE mood AS ENUM ('GLAD', 'SAD')",
          "ALTER TABLE purchase ADD mood mood DEFAULT 'GLAD', ADD token uuid DEFAULT '"
              + key
              + "', ADD doc jsonb DEFAULT '{\"a\": 1}'",
          "UPDATE purchase SET mood = 'SAD', token = NULL, doc = '{}' WHERE id % 2 = 0");
      PGobject object = new PGobject();
      Map<String, Setter> conditions =
          Map.of(
              "p.mood = ?",
              on -> {
                object.setType("mood");
                object.setValue("GLAD");
                on.setObject(1, object);
                object.setValue("SAD");
              },
              "? = p.mood",
              on -> on.setObject(1, Mood.GLAD, Types.OTHER),
              "p.doc @> ?",
              on -> {
                object.setType("jsonb");
                object.setValue("{\"a\": 1}");
                on.setObject(1, object);
              },
              "p.token = ?",
              on -> on.setObject(1, key),
              "p.amount = ANY (?)",
              on -> on.setArray(1, on.getConnection().createArrayOf("int4", new Integer[] {1, 2})),
              "p.amount <> ALL (?)",
              on -> on.setObject(1, new int[] {3, 4}));
      for (Map.Entry<String, Setter> condition : conditions.entrySet()) {
        String sql = COUNTS.replace("= c.id)", "= c.id AND " + condition.getKey() + ")");
        PreparedStatement raw = shop.raw.prepareStatement(sql);
        PreparedStatement ours = shop.forced.prepareStatement(sql);
        condition.getValue().set(raw);
        condition.getValue().set(ours);
        ResultSet rows = ours.executeQuery();
        assertThat(isRewritten(rows)).as(() -> outcome(() -> explain(shop.forced, sql))).isTrue();
        shop.assertLike(raw.executeQuery(), rows);
      }
    }
  }

  private interface Setter {
    void set(PreparedStatement on) throws SQLException;
  }
}

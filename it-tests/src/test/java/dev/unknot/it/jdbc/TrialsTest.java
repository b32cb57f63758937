package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.unknot.UnknotDataSource;
import dev.unknot.api.Listener;
import dev.unknot.api.Statistics;
import dev.unknot.dialect.TimeLimiter.Overrun;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.engine.Limited;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Time budgets and trials on real databases. The rules of judging are tested without a clock. */
@Timeout(120)
class TrialsTest {
  private static final long MILLISECOND = 1_000_000;
  private static final String LONG =
      "SELECT SUM(a.id + b.id + c.id) FROM purchase a, purchase b, customer c WHERE c.id <= 5";
  private static final String MARKED = COUNTS.replace("ORDER BY", "WHERE c.credit > ? ORDER BY");

  @OnEachDatabase
  void aBudgetStopsAQueryAndSparesTheTransaction(Database database) throws SQLException {
    try (Shop shop = Shop.large(database)) {
      Limited limited = Limited.on(shop.raw, shop.scratch.url());
      shop.raw.setAutoCommit(false);
      run(shop.raw, "INSERT INTO customer VALUES (9999, 'new', 0)");
      Statement statement = limited.statement();
      assertThatThrownBy(() -> limited.query(LONG, 20 * MILLISECOND)).isInstanceOf(Overrun.class);
      shop.raw.commit();
      assertThat(firstColumn(statement.executeQuery("SELECT name FROM customer WHERE id = 9999")))
          .containsExactly("new");
      assertThat(statement.getQueryTimeout()).isZero();
      assertThat(Thread.getAllStackTraces().keySet())
          .noneMatch(thread -> thread.getName().equals("unknot-budget"));
    }
  }

  /** Budgets that close in on the query's own time make stops that come just too late. */
  @OnEachDatabase
  void aLateStopNeverHitsTheNextStatement(Database database) throws SQLException {
    try (Shop shop = Shop.large(database)) {
      Limited limited = Limited.on(shop.raw, shop.scratch.url());
      String sql = "SELECT COUNT(a.id + b.id) FROM purchase a, customer b WHERE b.id <= 10";
      Statement statement = limited.statement();
      long budget = MILLISECOND;
      int overruns = 0;
      for (int i = 0; i < 40; i++) {
        try {
          ResultSet rows = limited.query(sql, budget);
          assertThat(firstColumn(rows)).containsExactly("45000");
          budget = budget * 2 / 3;
        } catch (Overrun overrun) {
          overruns++;
          budget = budget * 3 / 2;
        }
        assertThat(firstColumn(statement.executeQuery(sql))).containsExactly("45000");
      }
      assertThat(overruns).isPositive();
    }
  }

  @Test
  void h2OverItsOwnTimeoutAndLazyExecutionIsStoppedToo() throws SQLException {
    try (Shop shop = new Shop(Database.H2, 1500, Database.H2.scratch("LAZY_QUERY_EXECUTION=1"))) {
      Limited limited = Limited.on(shop.raw, shop.scratch.url());
      Statement statement = limited.statement();
      statement.setQueryTimeout(100);
      String none = "SELECT 1 FROM purchase a, purchase b, customer c WHERE a.id + b.id + c.id < 0";
      assertThatThrownBy(() -> limited.query(none, 20 * MILLISECOND)).isInstanceOf(Overrun.class);
      String setting =
          "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS"
              + " WHERE SETTING_NAME = 'QUERY_TIMEOUT'";
      assertThat(firstColumn(statement.executeQuery(setting))).containsExactly("100000");
    }
  }

  @Test
  void h2OverTcpIsStoppedAndKeepsItsTransaction() throws SQLException {
    Server server = Server.createTcpServer("-tcpPort", "0").start();
    try (Shop shop = Shop.large(Database.H2)) {
      String url = "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:" + shop.scratch.name();
      try (Connection remote = DriverManager.getConnection(url)) {
        Limited limited = Limited.on(remote, url);
        remote.setAutoCommit(false);
        run(remote, "INSERT INTO customer VALUES (9999, 'new', 0)");
        Statement statement = limited.statement();
        assertThatThrownBy(() -> limited.query(LONG, MILLISECOND)).isInstanceOf(Overrun.class);
        assertThat(statement.getQueryTimeout()).isZero();
        assertThat(firstColumn(query(remote, "SELECT id FROM customer"))).contains("9999");
        remote.rollback();
        assertThat(firstColumn(query(remote, "SELECT id FROM customer"))).doesNotContain("9999");
      }
    } finally {
      server.stop();
    }
  }

  @Test
  void aPoolBeneathUsNeverHearsOfAnOverrun() throws SQLException {
    AtomicInteger heard = new AtomicInteger();
    try (Shop shop = Shop.large(Database.H2);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(shop.scratch.url());
      pool.setMaximumPoolSize(1);
      pool.setExceptionOverride(
          new SQLExceptionOverride() {
            @java.lang.Override
            public Override adjudicate(SQLException failure) {
              heard.incrementAndGet();
              return Override.CONTINUE_EVICT;
            }
          });
      try (Connection connection = new UnknotDataSource(pool).getConnection()) {
        for (int run = 0; run < 4; run++) {
          assertThat(firstColumn(connection.prepareStatement(COUNTS).executeQuery())).hasSize(1500);
        }
        assertThat(explain(connection, COUNTS).reason()).contains("was stopped after");
        assertThat(heard).hasValue(0);
        assertThatThrownBy(() -> query(connection, "SELECT 1 / 0")).hasMessageContaining("zero");
        assertThat(heard).hasValue(1);
      }
    }
  }

  @Test
  void sqliteKeepsAnotherOpenResultThroughAnOverrun() throws SQLException {
    try (Shop shop = Shop.large(Database.SQLITE)) {
      Limited limited = Limited.on(shop.raw, shop.scratch.url());
      ResultSet other = query(shop.raw, "SELECT id FROM customer");
      assertThatThrownBy(() -> limited.query(LONG, MILLISECOND)).isInstanceOf(Overrun.class);
      assertThat(firstColumn(other)).hasSize(1500);
    }
  }

  @OnEachDatabase
  void trialsChangeNeitherAnswersNorTheTransaction(Database database) throws SQLException {
    try (Shop shop = Shop.large(database)) {
      Connection auto = shop.scratch.unknot("unknot.fallback=false");
      auto.setAutoCommit(false);
      run(auto, "INSERT INTO customer VALUES (9999, 'new', 5000)");
      PreparedStatement statement = auto.prepareStatement(MARKED);
      statement.setFetchSize(100);
      for (int run = 0; run < 8; run++) {
        statement.setInt(1, run < 5 ? 0 : run);
        assertThat(firstColumn(statement.executeQuery())).hasSize(run < 5 ? 1501 : 1502 - run);
      }
      auto.commit();
      assertThat(firstColumn(query(shop.raw, "SELECT id FROM customer"))).contains("9999");
      assertThat(explain(auto, MARKED).reason()).contains("measured", "the original");
    }
  }

  /** A function that dawdles in any text but the original makes every form a wrong guess. */
  @Test
  void aWrongGuessIsStoppedAndDroppedForThePoolAndForOtherLiterals() throws Exception {
    assumeTrue(Database.POSTGRES.available());
    String sql =
        COUNTS
            .replace("c.name", "dawdle(c.id) + 0  AS x")
            .replace("ORDER", "WHERE c.credit > %d ORDER");
    try (Shop shop = Shop.large(Database.POSTGRES);
        Events events = new Events(Listener.Kind.DEMOTION, "dev.unknot.Demotion")) {
      shop.scratch.execute(
          "CREATE FUNCTION dawdle(id int) RETURNS int STABLE LANGUAGE plpgsql AS $$ BEGIN"
              + " IF current_query() NOT LIKE '%0  AS%' THEN PERFORM pg_sleep(0.05); END IF;"
              + " RETURN id; END $$");
      Connection first = shop.scratch.unknot("unknot.fallback=false");
      first.setAutoCommit(false);
      assertThat(explain(first, sql.formatted(0)).rewritten()).isTrue();
      long demotions = Statistics.current().demotions();
      ResultSet rows = query(first, sql.formatted(0));
      assertThat(isRewritten(rows)).isFalse();
      assertThat(firstColumn(rows)).hasSize(1500);
      assertThat(Statistics.current().demotions()).isEqualTo(demotions + 1);
      assertThat(events.heard).hasSize(1);
      assertThat(events.recorded("reason")).singleElement().asString().contains("was stopped");
      Explanation later = explain(shop.scratch.unknot("unknot.fallback=false"), sql.formatted(1));
      assertThat(later.rewritten()).isFalse();
      assertThat(later.reason()).startsWith("measured").contains("a rewrite was stopped after");
    }
  }

  @OnEachDatabase
  void trialsSpareAnotherOpenResult(Database database) throws SQLException {
    try (Shop shop = Shop.large(database)) {
      Connection auto = shop.scratch.unknot("unknot.fallback=false");
      ResultSet other = query(auto, "SELECT id FROM customer");
      for (int run = 0; run < 4; run++) {
        ResultSet rows = query(auto, COUNTS);
        assertThat(isRewritten(rows)).isTrue();
        assertThat(firstColumn(rows)).hasSize(1500);
      }
      assertThat(explain(auto, COUNTS).reason()).contains("measured", "the original");
      assertThat(firstColumn(other)).hasSize(1500);
    }
  }
}

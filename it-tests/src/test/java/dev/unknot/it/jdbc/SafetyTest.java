package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.COUNTS;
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
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SafetyTest {
  @OnEachDatabase
  void aWrongStatementGetsTheDatabasesOwnError(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      for (String sql :
          List.of(
              COUNTS.replace("c.name", "c.missing"),
              COUNTS.replace("purchase", "missing"),
              COUNTS.replace("c.name", "ABS(1, 2, 3)"))) {
        String expected = outcome(() -> query(shop.raw, sql));
        assertThat(expected).contains("Exception");
        assertThat(outcome(() -> query(shop.forced, sql))).isEqualTo(expected);
      }
    }
  }

  @OnEachDatabase
  void anErrorFromTheRowsIsTheOriginalsAndDemotesNothing(Database database) throws SQLException {
    assumeTrue(database == Database.H2 || database == Database.POSTGRES, "others give NULL");
    try (Shop shop = new Shop(database)) {
      Connection connection = shop.scratch.unknot("unknot.mode=always");
      String sql = COUNTS.replace("c.name", "10 / (c.id - 3) AS x");
      assertRewrites(connection, sql);
      assertThat(outcome(() -> query(connection, sql)))
          .isEqualTo(outcome(() -> query(shop.raw, sql)))
          .contains("22012");
      assertRewrites(connection, sql);
    }
  }

  @Test
  void aFailedRewriteFallsBackAndLeavesTheTransactionWhole() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = new Shop(Database.POSTGRES)) {
      String sql = COUNTS.replace("c.name", "only_original(c.id) AS x");
      shop.scratch.execute(
          "CREATE FUNCTION only_original(id int) RETURNS int STABLE LANGUAGE plpgsql AS $$ BEGIN"
              + " IF current_query() <> '%s' THEN RAISE 'refused'; END IF;".formatted(sql)
              + " RETURN id; END $$");
      assertThatThrownBy(() -> query(shop.forced, sql)).hasMessageContaining("refused");

      Connection connection = shop.scratch.unknot("unknot.mode=always");
      connection.setAutoCommit(false);
      run(connection, "INSERT INTO customer VALUES (11, 'new', 0)");
      assertThat(firstColumn(connection.prepareStatement(sql).executeQuery())).hasSize(11);
      connection.commit();
      assertThat(firstColumn(query(shop.raw, sql))).hasSize(11);
      assertThat(explain(connection, sql).reason()).contains("its rewrite failed");
    }
  }

  @Test
  void nothingRunsAfterTheConnectionIsLost() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = new Shop(Database.POSTGRES)) {
      shop.scratch.execute(
          "CREATE FUNCTION hang_up(id int) RETURNS boolean STABLE LANGUAGE plpgsql AS"
              + " $$ BEGIN RETURN pg_terminate_backend(pg_backend_pid()); END $$");
      String sql = COUNTS.replace("c.name", "hang_up(c.id) AS x");
      Connection connection = shop.scratch.unknot("unknot.mode=always");
      connection.setAutoCommit(false);
      assertRewrites(connection, sql);
      // A fallback would have met a closed connection, and reported that instead.
      assertThat(outcome(() -> query(connection, sql))).contains("57P01");
    }
  }

  @Test
  void anAbortedTransactionIsNotHeldAgainstTheStatement() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = new Shop(Database.POSTGRES)) {
      Connection connection = shop.scratch.unknot("unknot.mode=always");
      connection.setAutoCommit(false);
      assertThat(outcome(() -> query(connection, "SELECT 1 / 0"))).contains("22012");
      assertThat(outcome(() -> query(connection, COUNTS))).contains("25P02");
      connection.rollback();
      assertThat(isRewritten(query(connection, COUNTS))).isTrue();
    }
  }

  @OnEachDatabase
  void anotherConnectionsDdlIsNoticedAtTheNextExecution(Database database) throws SQLException {
    String sql = COUNTS.replace("c.id, c.name", "c.*");
    try (Shop shop = new Shop(database)) {
      PreparedStatement statement = shop.forced.prepareStatement(sql);
      shop.assertRewrittenLike(query(shop.raw, sql), statement.executeQuery());
      shop.scratch.execute("ALTER TABLE customer ADD COLUMN extra INT DEFAULT 7");
      shop.assertRewrittenLike(query(shop.scratch.raw(), sql), statement.executeQuery());
      shop.assertRewrittenLike(query(shop.scratch.raw(), sql), query(shop.forced, sql));
    }
  }

  @OnEachDatabase
  void aDriversStatementCacheGivesNoStaleColumns(Database database) throws SQLException {
    assumeTrue(database.isMySqlFamily());
    String sql = COUNTS.replace("c.id, c.name", "c.*");
    Scratch caching = database.scratch("useServerPrepStmts=true", "cachePrepStmts=true");
    try (Shop shop = new Shop(database, 10, caching)) {
      for (String change : List.of("ADD extra INT", "RENAME COLUMN extra TO other", "DROP other")) {
        shop.scratch.execute("ALTER TABLE customer " + change);
        try (PreparedStatement statement = shop.forced.prepareStatement(sql)) {
          shop.assertRewrittenLike(query(shop.raw, sql), statement.executeQuery());
        }
      }
    }
  }

  @Test
  @Timeout(60)
  void aTimeoutHoldsWhileATableIsLocked() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = new Shop(Database.POSTGRES)) {
      shop.raw.setAutoCommit(false);
      run(shop.raw, "LOCK TABLE purchase");
      Statement statement = shop.scratch.unknot("unknot.mode=always").createStatement();
      statement.setQueryTimeout(1);
      assertThat(outcome(() -> statement.executeQuery(COUNTS))).contains("57014");
    }
  }

  @Test
  void aPrivilegeErrorStaysThoughTheAnswerDoesNotNeedTheColumn() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = new Shop(Database.POSTGRES)) {
      String role = shop.scratch.name();
      String sql =
          "SELECT id FROM customer c WHERE EXISTS"
              + " (SELECT %s FROM purchase p WHERE p.customer = c.id) ORDER BY id;";
      shop.scratch.execute(
          "CREATE ROLE " + role,
          "GRANT SELECT (id) ON customer TO " + role,
          "GRANT SELECT (customer) ON purchase TO " + role);
      try {
        run(shop.raw, "SET ROLE " + role);
        run(shop.forced, "SET ROLE " + role);
        String allowed = sql.formatted("1");
        shop.assertRewrittenLike(query(shop.raw, allowed), query(shop.forced, allowed));
        assertThat(outcome(() -> query(shop.forced, sql.formatted("note"))))
            .isEqualTo(outcome(() -> query(shop.raw, sql.formatted("note"))))
            .contains("42501");
      } finally {
        shop.scratch.execute("DROP OWNED BY " + role, "DROP ROLE " + role);
      }
    }
  }

  @OnEachDatabase
  void aSchemaSwitchIsFollowed(Database database) throws SQLException {
    assumeTrue(database == Database.H2 || database == Database.POSTGRES);
    try (Shop shop = new Shop(database)) {
      shop.scratch.execute(
          "CREATE SCHEMA other",
          "CREATE TABLE other.customer (name BIGINT, id INT)",
          "CREATE TABLE other.purchase (customer INT)",
          "INSERT INTO other.customer VALUES (5, 1), (5, 1)",
          "INSERT INTO other.purchase VALUES (1)");
      shop.assertRewrittenLike(query(shop.raw, COUNTS), query(shop.forced, COUNTS));
      for (Connection connection : List.of(shop.raw, shop.forced)) {
        connection.setSchema(database == Database.H2 ? "OTHER" : "other");
      }
      shop.assertRewrittenLike(query(shop.raw, COUNTS), query(shop.forced, COUNTS));
    }
  }

  @OnEachDatabase
  void autoLeavesRiskyIsolationLevelsAlone(Database database) throws SQLException {
    assumeTrue(!database.isEmbedded());
    try (Shop shop = Shop.large(database)) {
      Connection auto = shop.scratch.unknot("unknot.fallback=false");
      assertThat(isRewritten(query(auto, COUNTS))).isTrue();
      auto.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      auto.setAutoCommit(false);
      assertThat(explain(auto, COUNTS).reason()).containsIgnoringCase("serializable");
      assertThat(isRewritten(auto.prepareStatement(COUNTS).executeQuery())).isFalse();
      auto.rollback();
      auto.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      assertThat(explain(auto, COUNTS).reason()).containsIgnoringCase("uncommitted");
      assertThat(isRewritten(query(auto, COUNTS))).isFalse();
    }
  }

  @OnEachDatabase
  void aSerializableReadLocksNoMoreThanTheOriginal(Database database) throws SQLException {
    assumeTrue(database.isMySqlFamily(), "where such a read takes locks");
    try (Shop shop = new Shop(database, 1500, database.scratch())) {
      shop.scratch.execute("CREATE INDEX by_customer ON purchase (customer)");
      Connection reader = shop.scratch.unknot();
      reader.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      reader.setAutoCommit(false);
      assertThat(firstColumn(query(reader, COUNTS.replace("ORDER", "WHERE c.id < 200 ORDER"))))
          .hasSize(199);
      run(
          shop.raw,
          "SET innodb_lock_wait_timeout = 1",
          "INSERT INTO purchase VALUES (9999, 1400, 1, 'n')");
      reader.rollback();
    }
  }

  @OnEachDatabase
  void preparingStartsNoSnapshot(Database database) throws SQLException {
    assumeTrue(!database.isEmbedded());
    try (Shop shop = new Shop(database)) {
      shop.forced.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      shop.forced.setAutoCommit(false);
      PreparedStatement statement = shop.forced.prepareStatement(COUNTS);
      run(shop.raw, "INSERT INTO customer VALUES (11, 'new', 0)");
      shop.assertRewrittenLike(query(shop.raw, COUNTS), statement.executeQuery());
    }
  }

  @Test
  void aStatementThatIsLeftAloneCostsNoOtherStatement() throws SQLException {
    assumeTrue(Database.MARIADB.available());
    try (Shop shop = new Shop(Database.MARIADB)) {
      String declined = "SELECT id FROM customer UNION SELECT id FROM purchase";
      assertThat(isRewritten(query(shop.forced, declined))).isFalse();
      query(shop.forced, "SELECT id FROM customer");
      questions(shop.forced);
      long before = questions(shop.forced);
      query(shop.forced, declined);
      query(shop.forced, "SELECT id FROM customer");
      assertThat(questions(shop.forced) - before).as("two, and the question").isEqualTo(3);
    }
  }

  private static long questions(Connection connection) throws SQLException {
    ResultSet status = query(connection, "SHOW SESSION STATUS LIKE 'Questions'");
    status.next();
    return status.getLong(2);
  }
}

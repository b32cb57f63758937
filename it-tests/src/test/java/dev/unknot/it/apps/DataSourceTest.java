package dev.unknot.it.apps;

import static dev.unknot.it.apps.Purchases.COUNTS;
import static dev.unknot.it.apps.Purchases.assertRewrittenAlike;
import static dev.unknot.it.apps.Purchases.forced;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.unknot.UnknotDataSource;
import dev.unknot.it.CountingSource;
import dev.unknot.it.Database;
import dev.unknot.it.Jdbc;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class DataSourceTest {
  @OnEachDatabase
  void rewritesOverAPoolAndClosesIt(Database database) throws SQLException {
    try (Scratch scratch = Purchases.in(database)) {
      HikariDataSource pool = pool(scratch.url());
      pool.setAutoCommit(false);
      try (UnknotDataSource source = new UnknotDataSource(pool, forced())) {
        assertThat(source.unwrap(HikariDataSource.class)).isSameAs(pool);
        for (String sql : Purchases.QUERIES) {
          try (Connection borrowed = source.getConnection()) {
            assertRewrittenAlike(database, scratch.raw(), borrowed, sql);
          }
        }
        assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
      }
      assertThat(pool.isClosed()).isTrue();
    }
  }

  @Test
  void theFirstStatementMayStillChooseTheIsolationLevel() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Scratch scratch = Purchases.in(Database.POSTGRES);
        UnknotDataSource source = new UnknotDataSource(pool(scratch.url()), forced());
        Connection borrowed = source.getConnection()) {
      borrowed.setAutoCommit(false);
      Jdbc.run(borrowed, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
      assertRewrittenAlike(Database.POSTGRES, scratch.raw(), borrowed, COUNTS);
    }
  }

  @Test
  void asksAConnectionNothingBeforeItsFirstStatement() throws SQLException {
    try (Scratch scratch = Purchases.in(Database.H2)) {
      CountingSource counting = new CountingSource(scratch::raw);
      Connection connection = new UnknotDataSource(counting.dataSource(), forced()).getConnection();
      connection.setReadOnly(true);
      assertThat(counting.calls()).isOne();
      assertRewrittenAlike(Database.H2, scratch.raw(), connection, COUNTS);
    }
  }

  @Test
  void keepsTheDatabasesOfARoutingSourceApart() throws SQLException {
    try (Scratch first = Purchases.in(Database.H2);
        Scratch second = Purchases.in(Database.SQLITE);
        Scratch third = Purchases.in(Database.H2)) {
      third.execute(
          "ALTER TABLE customer DROP PRIMARY KEY", "INSERT INTO customer VALUES (1, 'ann')");
      List<Scratch> tenants = List.of(first, second, third, first);
      Iterator<Scratch> route = tenants.iterator();
      DataSource routing = new CountingSource(() -> route.next().raw()).dataSource();
      DataSource source = new UnknotDataSource(routing, forced());
      for (Scratch tenant : tenants) {
        assertRewrittenAlike(tenant.database(), tenant.raw(), source.getConnection(), COUNTS);
      }
    }
  }

  @Test
  void passesCredentialsOnAndClosesASourceThatIsNoPool() throws SQLException {
    try (Scratch scratch = Purchases.in(Database.H2)) {
      scratch.execute("CREATE USER clerk PASSWORD 'clerk' ADMIN");
      JdbcDataSource plain = new JdbcDataSource();
      plain.setURL(scratch.url());
      try (UnknotDataSource source = new UnknotDataSource(plain, forced());
          Connection connection = source.getConnection("clerk", "clerk")) {
        assertThat(connection.getMetaData().getUserName()).isEqualTo("CLERK");
        assertRewrittenAlike(Database.H2, scratch.raw(), connection, COUNTS);
      }
    }
  }

  @Test
  void leavesTheWorkToASourceThatHasUnknotAlready() throws SQLException {
    try (Scratch scratch = Purchases.in(Database.H2)) {
      DataSource inner =
          new CountingSource(() -> DriverManager.getConnection(scratch.unknotUrl(), forced()))
              .dataSource();
      try (Connection twice = new UnknotDataSource(inner, forced()).getConnection()) {
        Purchases.runAlike(Database.H2, scratch.raw(), twice, COUNTS);
        assertThat(Explanation.of(twice, Query.of(COUNTS)).reason()).contains("already");
      }
    }
  }

  @Test
  void refusesWhatIsNoSetting() {
    for (String key : List.of("unknot.mode", "unknot.mood", "user")) {
      Properties settings = new Properties();
      settings.setProperty(key, "sometimes");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new UnknotDataSource(new JdbcDataSource(), settings))
          .withMessageContaining(key)
          .withMessageContaining("Accepted");
    }
  }

  private static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(1);
    return pool;
  }
}

package dev.unknot.it.apps;

import static dev.unknot.it.apps.Purchases.COUNTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.unknot.PlainUrlDriver;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class PlainUrlDriverTest {
  @OnEachDatabase
  void servesAPoolThatNamesItAndNobodyElse(Database database) throws SQLException {
    try (Scratch scratch = Purchases.in(database);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setDriverClassName("dev.unknot.PlainUrlDriver");
      pool.setJdbcUrl(scratch.unknotUrl("unknot.mode=always").replace("jdbc:unknot:", "jdbc:"));
      pool.addDataSourceProperty("unknot.fallback", "false");
      pool.setMaximumPoolSize(1);
      try (Connection borrowed = pool.getConnection()) {
        Connection other = scratch.raw();
        assertThat(other.getClass().getName()).doesNotStartWith("dev.unknot");
        Purchases.assertRewrittenAlike(database, other, borrowed, COUNTS);
      }
    }
  }

  /** Spark registers every driver that it is told of. */
  @Test
  void takesOverNothingEvenIfAToolRegistersItFirst() throws SQLException {
    Driver ours = new PlainUrlDriver();
    Driver h2 = DriverManager.getDriver("jdbc:h2:mem:");
    DriverManager.registerDriver(ours);
    DriverManager.deregisterDriver(h2);
    DriverManager.registerDriver(h2);
    try (Connection other = DriverManager.getConnection("jdbc:h2:mem:");
        Connection named = ours.connect("jdbc:h2:mem:", new Properties())) {
      assertThat(other).isInstanceOf(org.h2.jdbc.JdbcConnection.class);
      assertThat(named.getClass().getName()).startsWith("dev.unknot");
      assertThatThrownBy(() -> ours.connect("jdbc:absent:db", null))
          .hasMessageContaining("No JDBC driver accepts");
    } finally {
      DriverManager.deregisterDriver(ours);
    }
  }
}

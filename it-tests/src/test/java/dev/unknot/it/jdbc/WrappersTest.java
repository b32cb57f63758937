package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class WrappersTest {
  @OnEachDatabase
  void parentGettersLeadBackToTheWrappers(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      Connection connection = shop.forced;
      for (String sql : List.of("SELECT id FROM customer", COUNTS, "EXPLAIN REWRITE " + COUNTS)) {
        try (Statement plain = connection.createStatement();
            PreparedStatement prepared = connection.prepareStatement(sql)) {
          assertThat(plain.getConnection()).isSameAs(connection);
          assertThat(prepared.getConnection()).isSameAs(connection);
          assertThat(plain.executeQuery(sql).getStatement()).isSameAs(plain);
          assertThat(prepared.execute()).isTrue();
          assertThat(prepared.getResultSet().getStatement()).isSameAs(prepared);
          assertThat(prepared.getUpdateCount()).isEqualTo(-1);
          assertThat(prepared.getMoreResults()).isFalse();
          assertThat(prepared.getUpdateCount()).isEqualTo(-1);
        }
      }
      DatabaseMetaData metaData = connection.getMetaData();
      assertThat(metaData.getConnection()).isSameAs(connection);
      ResultSet tables = metaData.getTables(null, null, "%", null);
      if (shop.raw.getMetaData().getTables(null, null, "%", null).getStatement() == null) {
        assertThat(tables.getStatement()).isNull();
      } else {
        assertThat(tables.getStatement()).isSameAs(tables.getStatement());
        assertThat(tables.getStatement().getConnection()).isSameAs(connection);
      }
    }
  }

  @OnEachDatabase
  void writesBatchesAndKeysPassUnchanged(Database database) throws SQLException {
    String key =
        switch (database) {
          case POSTGRES -> "SERIAL PRIMARY KEY";
          case SQLITE -> "INTEGER PRIMARY KEY";
          default -> "INT AUTO_INCREMENT PRIMARY KEY";
        };
    try (Shop shop = new Shop(database);
        Statement statement = shop.forced.createStatement()) {
      assertThat(statement.execute("CREATE TABLE log (id " + key + ", n INT)")).isFalse();
      assertThat(statement.getResultSet()).isNull();
      PreparedStatement insert =
          shop.forced.prepareStatement(
              "INSERT INTO log (n) VALUES (?)", Statement.RETURN_GENERATED_KEYS);
      insert.setInt(1, 5);
      assertThat(insert.executeLargeUpdate()).isEqualTo(1);
      ResultSet keys = insert.getGeneratedKeys();
      assertThat(keys.getStatement()).isSameAs(insert);
      assertThat(firstColumn(keys)).containsExactly("1");
      for (int n = 6; n <= 7; n++) {
        insert.setInt(1, n);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(2);
      statement.execute(
          "INSERT INTO log (n) SELECT (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id)"
              + " FROM customer c WHERE c.id = 9");
      assertThat(statement.getUpdateCount()).isEqualTo(1);
      assertThat(firstColumn(query(shop.raw, "SELECT n FROM log ORDER BY id")))
          .containsExactly("5", "6", "7", "0");
    }
  }

  @OnEachDatabase
  void unwrapReachesTheVendorsClasses(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      Class<?> vendor = shop.raw.getClass();
      assertThat(shop.forced.isWrapperFor(vendor)).isTrue();
      assertThat(shop.forced.unwrap(vendor)).isInstanceOf(vendor);
      assertThat(shop.forced.unwrap(Connection.class)).isSameAs(shop.forced);
      assertThat(shop.forced.isWrapperFor(String.class)).isFalse();
      ResultSet original = query(shop.raw, COUNTS);
      ResultSet rewritten = query(shop.forced, COUNTS);
      assertThat(isRewritten(rewritten)).isTrue();
      assertThat(rewritten.unwrap(original.getClass())).isInstanceOf(original.getClass());
    }
  }

  @Test
  void callsPassUnchanged() throws SQLException {
    try (Shop shop = new Shop(Database.H2);
        CallableStatement call = shop.forced.prepareCall("{? = call abs(?)}")) {
      call.registerOutParameter(1, Types.INTEGER);
      call.setInt(2, -4);
      call.execute();
      assertThat(call.getInt(1)).isEqualTo(4);
      assertThat(call.getConnection()).isSameAs(shop.forced);
      assertThat(isRewritten(shop.forced.prepareCall(COUNTS).executeQuery())).isFalse();
    }
  }

  @Test
  void noDefaultMethodIsLeftToItsInterface() throws SQLException {
    try (Shop shop = new Shop(Database.H2)) {
      Connection connection = shop.forced;
      for (Object wrapper :
          List.of(
              connection,
              connection.getMetaData(),
              connection.createStatement(),
              connection.prepareStatement(COUNTS),
              connection.prepareCall("CALL 1"),
              query(connection, COUNTS))) {
        assertThat(wrapper.getClass().getMethods()).noneMatch(Method::isDefault);
      }
    }
  }

  @OnEachDatabase
  void settingsInTheUrlReachUnknotAndNotTheDatabase(Database database) throws SQLException {
    try (Shop shop = new Shop(database);
        Connection off = DriverManager.getConnection(shop.scratch.unknotUrl("unknot.mode=off"))) {
      assertThat(off.getMetaData().getURL()).doesNotContain("unknot.mode");
      assertThat(explain(off, COUNTS).reason()).isEqualTo("unknot.mode is off");
      assertThat(isRewritten(query(off, COUNTS))).isFalse();
      Connection shadow = shop.scratch.unknot("unknot.mode=shadow");
      assertThat(isRewritten(query(shadow, COUNTS))).isFalse();
      shop.assertLike(query(shop.raw, COUNTS), query(shadow, COUNTS));
    }
  }
}

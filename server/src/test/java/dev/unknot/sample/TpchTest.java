package dev.unknot.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TpchTest {
  @ParameterizedTest
  @ValueSource(strings = {"jdbc:h2:mem:", "jdbc:sqlite::memory:"})
  void loadsEveryRowWithExactValuesAndValidKeys(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      List<SampleTable> tables = Tpch.tables(Tpch.MIN_SCALE);
      Loader.load(connection, tables, Loader.Indexes.PRIMARY_AND_FOREIGN_KEYS);
      Loader.reload(connection, tables);

      assertThat(value(connection, "SELECT COUNT(*) FROM orders")).isEqualTo("1500");
      assertThat(
              value(
                  connection,
                  "SELECT COUNT(*) FROM lineitem JOIN partsupp"
                      + " ON ps_partkey = l_partkey AND ps_suppkey = l_suppkey"))
          .isEqualTo("6005");
      assertThat(value(connection, "SELECT o_orderdate FROM orders WHERE o_orderkey = 1"))
          .isEqualTo("1996-01-02");
      assertThat(value(connection, "SELECT c_acctbal FROM customer WHERE c_custkey = 1"))
          .isEqualTo("711.56");
    }
  }

  private static String value(Connection connection, String sql) throws SQLException {
    try (ResultSet result = connection.createStatement().executeQuery(sql)) {
      result.next();
      return result.getString(1);
    }
  }
}

package dev.unknot.it.jdbc;

import static dev.unknot.it.Jdbc.run;
import static dev.unknot.it.jdbc.Shop.COUNTS_ABOVE;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;

class ParametersTest {
  private interface Setter {
    void set(PreparedStatement statement) throws SQLException;
  }

  /** One text, prepared on both connections. */
  private record Pair(Shop shop, PreparedStatement original, PreparedStatement swapped) {
    Pair(Shop shop, String sql) throws SQLException {
      this(shop, shop.raw.prepareStatement(sql), shop.forced.prepareStatement(sql));
    }

    Pair set(Setter setter) throws SQLException {
      setter.set(original);
      setter.set(swapped);
      return this;
    }

    void assertRewrittenAlike() throws SQLException {
      shop.assertRewrittenLike(original.executeQuery(), swapped.executeQuery());
    }
  }

  @OnEachDatabase
  void valuesCanBeReboundWithAnySetter(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      Pair pair = new Pair(shop, COUNTS_ABOVE).set(s -> s.setInt(2, 9));
      for (Setter setter :
          List.<Setter>of(
              s -> s.setInt(1, 20),
              s -> s.setLong(1, 3),
              s -> s.setShort(1, (short) 11),
              s -> s.setByte(1, (byte) 25),
              s -> s.setDouble(1, 14.5),
              s -> s.setFloat(1, 4.5f),
              s -> s.setBigDecimal(1, new BigDecimal("22.50")),
              s -> s.setNull(1, Types.INTEGER),
              s -> s.setObject(1, 7),
              s -> s.setObject(1, "18", Types.INTEGER),
              s -> s.setInt(2, 2))) {
        pair.set(setter).assertRewrittenAlike();
      }
    }
  }

  @OnEachDatabase
  void markersMayBeMovedAndCopied(Database database) throws SQLException {
    String sql =
        "SELECT c.id, (SELECT COUNT(*) FROM purchase WHERE amount > ?) AS a,"
            + " (SELECT SUM(amount) FROM purchase WHERE amount < ?) AS b, t.n FROM customer c JOIN"
            + " (SELECT customer, COUNT(*) AS n FROM purchase GROUP BY customer) t"
            + " ON t.customer = c.id WHERE c.id BETWEEN ? AND ?"
            + " AND EXISTS (SELECT ? FROM purchase p WHERE p.customer = c.id) ORDER BY c.id";
    try (Shop shop = new Shop(database)) {
      Pair pair = new Pair(shop, sql);
      int index = 0;
      for (int value : List.of(21, 13, 2, 6, 99)) {
        int at = ++index;
        pair.set(s -> s.setInt(at, value));
      }
      pair.assertRewrittenAlike();
    }
  }

  @OnEachDatabase
  void aMissingValueGetsTheDriversOwnAnswer(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      Pair pair = new Pair(shop, COUNTS_ABOVE).set(s -> s.setInt(1, 1)).set(s -> s.setInt(2, 4));
      pair.assertRewrittenAlike();
      pair.set(PreparedStatement::clearParameters).set(s -> s.setInt(1, 2));
      assertThat(outcome(() -> firstColumn(pair.swapped.executeQuery())))
          .isEqualTo(outcome(() -> firstColumn(pair.original.executeQuery())));
      pair.set(s -> s.setInt(2, 3)).assertRewrittenAlike();
    }
  }

  @OnEachDatabase
  void aValueCountsAsItWasWhenBound(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      run(shop.raw, "CREATE TABLE visit (customer INT, seen TIMESTAMP NULL)");
      PreparedStatement insert = shop.raw.prepareStatement("INSERT INTO visit VALUES (1, ?)");
      insert.setTimestamp(1, Timestamp.valueOf("2024-05-05 00:00:00"));
      insert.execute();
      String sql =
          "SELECT (SELECT COUNT(*) FROM visit v WHERE v.customer = c.id AND v.seen > ?"
              + " AND v.seen < ?) AS n FROM customer c WHERE c.id < 3 ORDER BY c.id";
      PreparedStatement statement = shop.forced.prepareStatement(sql);
      Timestamp reused = Timestamp.valueOf("2024-01-01 00:00:00");
      statement.setTimestamp(1, reused);
      reused.setTime(Timestamp.valueOf("2025-01-01 00:00:00").getTime());
      statement.setTimestamp(2, reused);
      ResultSet result = statement.executeQuery();
      assertThat(isRewritten(result)).isTrue();
      assertThat(firstColumn(result)).containsExactly("1", "0");
    }
  }

  @OnEachDatabase
  void aStreamIsReadOnceByTheOriginal(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      Pair pair = new Pair(shop, COUNTS_ABOVE.replace("p.amount > ?", "p.note = ?"));
      pair.set(s -> s.setInt(2, 4)).set(s -> s.setString(1, "n")).assertRewrittenAlike();
      pair.set(s -> s.setCharacterStream(1, new StringReader("n"), 1));
      ResultSet streamed = pair.swapped.executeQuery();
      assertThat(isRewritten(streamed)).isFalse();
      shop.assertLike(pair.original.executeQuery(), streamed);
      pair.set(s -> s.setString(1, "other")).assertRewrittenAlike();
    }
  }
}

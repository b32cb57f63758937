package dev.unknot.it.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** MySQL stores nothing of a statement that it finds empty while planning, which shows in types. */
class StreamedTypesTest {
  private static final String SQL =
      "SELECT s.id, (SELECT o.id FROM purchase o WHERE o.amount = s.customer ORDER BY o.id LIMIT 1) AS earliest"
          + " FROM (SELECT SUM(amount) AS total FROM purchase) t JOIN purchase s ON s.amount < t.total"
          + " WHERE t.total IN (?) AND (t.total <> 2 OR s.customer = 1) ORDER BY earliest, s.id";

  private static final int TOTAL = 465;

  @Test
  void anEmptyStreamHasTheOriginalsTypes() throws SQLException {
    assumeTrue(Database.MYSQL.available());
    try (Shop shop = new Shop(Database.MYSQL)) {
      PreparedStatement raw = streaming(shop.raw);
      PreparedStatement ours = streaming(shop.forced);
      shop.assertRewrittenLike(run(raw, TOTAL), run(ours, TOTAL));
      shop.assertLike(run(raw, TOTAL + 1), run(ours, TOTAL + 1));
      shop.assertRewrittenLike(run(raw, TOTAL), run(ours, TOTAL));
    }
  }

  private static PreparedStatement streaming(Connection connection) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(SQL);
    statement.setFetchSize(Integer.MIN_VALUE);
    return statement;
  }

  private static ResultSet run(PreparedStatement statement, int total) throws SQLException {
    statement.setInt(1, total);
    return statement.executeQuery();
  }
}

package dev.unknot.it.overhead;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Customers, and as many orders, whose reference to their customer has no index. */
final class Tables {
  /** The fewest rows, roughly, at which rewriting {@link #SLOW} pays on every database. */
  static final int SMALL = 400;

  static final String SLOW =
      "SELECT c.id, c.name, (SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id) AS n"
          + " FROM customer c";

  private Tables() {}

  static void fill(Connection raw, int rows) throws SQLException {
    try (Statement statement = raw.createStatement()) {
      statement.execute(
          "CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, credit INT)");
      statement.execute("CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT NOT NULL)");
      raw.setAutoCommit(false);
      try (PreparedStatement customers =
              raw.prepareStatement("INSERT INTO customer VALUES (?, ?, ?)");
          PreparedStatement orders = raw.prepareStatement("INSERT INTO orders VALUES (?, ?)")) {
        for (int id = 0; id < rows; id++) {
          customers.setInt(1, id);
          customers.setString(2, "customer " + id);
          customers.setInt(3, id % 1000);
          customers.addBatch();
          orders.setInt(1, id);
          orders.setInt(2, id * 7 % rows);
          orders.addBatch();
        }
        customers.executeBatch();
        orders.executeBatch();
      }
      raw.setAutoCommit(true);
      String product = raw.getMetaData().getDatabaseProductName();
      boolean byTable = product.equals("MySQL") || product.equals("MariaDB");
      statement.execute(byTable ? "ANALYZE TABLE customer, orders" : "ANALYZE");
    }
  }

  /** Reads a number, a text and a number from each row, and gives a sum that depends on all. */
  static long read(ResultSet result) throws SQLException {
    try (result) {
      long sum = 0;
      while (result.next()) {
        sum += result.getInt(1) + result.getString(2).length() + result.getLong(3);
      }
      return sum;
    }
  }
}

package dev.unknot.it.overhead;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** The loads that write. Each round is one transaction, so that no commit hides Unknot's share. */
final class Changes {
  private static final String UPDATE = "UPDATE orders SET customer_id = ? WHERE id = ?";
  private static final int BATCH_SIZE = 50;

  private Changes() {}

  /** Gives the number of rows changed, and rolls them back. */
  static long run(Load load, Connection connection, int first, int count, int side)
      throws SQLException {
    connection.setAutoCommit(false);
    try {
      return switch (load) {
        case UPDATE_LITERALS -> withLiterals(connection, first, count, side);
        case BATCH -> inBatches(connection, first, count);
        case INSERT_DELETE ->
            prepared(
                    connection,
                    "INSERT INTO orders (customer_id, id) VALUES (?, -1 - ?)",
                    first,
                    count)
                + prepared(
                    connection,
                    "DELETE FROM orders WHERE customer_id = ? AND id = -1 - ?",
                    first,
                    count);
        case SUBQUERY_UPDATE ->
            prepared(
                connection,
                UPDATE + " AND EXISTS (SELECT 1 FROM customer c WHERE c.id = orders.id)",
                first,
                count);
        default -> prepared(connection, UPDATE, first, count);
      };
    } finally {
      connection.rollback();
      connection.setAutoCommit(true);
    }
  }

  private static long prepared(Connection connection, String sql, int first, int count)
      throws SQLException {
    long rows = 0;
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int serial = first; serial < first + count; serial++) {
        bind(statement, serial);
        rows += statement.executeUpdate();
      }
    }
    return rows;
  }

  private static long inBatches(Connection connection, int first, int count) throws SQLException {
    long rows = 0;
    try (PreparedStatement statement = connection.prepareStatement(UPDATE)) {
      for (int serial = first; serial < first + count; serial++) {
        for (int member = 0; member < BATCH_SIZE; member++) {
          bind(statement, serial % (Load.ROWS / BATCH_SIZE) * BATCH_SIZE + member);
          statement.addBatch();
        }
        rows += statement.executeBatch().length;
      }
    }
    return rows;
  }

  private static long withLiterals(Connection connection, int first, int count, int side)
      throws SQLException {
    long rows = 0;
    try (Statement statement = connection.createStatement()) {
      for (int serial = first; serial < first + count; serial++) {
        rows +=
            statement.executeUpdate(
                "UPDATE orders SET customer_id = "
                    + (2 * serial + side)
                    + " WHERE id = "
                    + serial % Load.ROWS);
      }
    }
    return rows;
  }

  private static void bind(PreparedStatement statement, int serial) throws SQLException {
    statement.setInt(1, serial);
    statement.setInt(2, serial % Load.ROWS);
  }
}

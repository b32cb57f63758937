package dev.unknot.it.overhead;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** Kinds of statements that go to the database as written. */
enum Load {
  LOOKUP("Prepared lookup"),
  LITERALS("Ever-new literals"),
  SCAN("Scan of 20,000 rows"),
  OR_LOOKUP("Prepared lookup with OR and an outer join"),
  OR_LITERALS("Ever-new literals with OR and an outer join"),
  SUBQUERY_LOOKUP("Prepared lookup with a subquery"),
  SUBQUERY_LITERALS("Ever-new literals with a subquery"),
  UNION_LITERALS("Ever-new literals in a UNION ALL"),
  UPDATE("Prepared update"),
  UPDATE_LITERALS("Update with ever-new literals"),
  INSERT_DELETE("Prepared insert and delete"),
  BATCH("Batches of prepared updates"),
  SUBQUERY_UPDATE("Prepared update with a subquery");

  static final int ROWS = 20_000;

  private static final String SELECT = "SELECT c.id, c.name, c.credit FROM customer c WHERE ";
  private static final String EXISTS =
      SELECT + "EXISTS (SELECT 1 FROM orders o WHERE o.id = c.credit) AND ";
  private static final String BY_KEY = SELECT + "c.id = ?";
  private static final String BY_KEY_WITH_ORDER = EXISTS + "c.id = ?";
  private static final String JOINED =
      "SELECT c.id, c.name, o.id FROM customer c LEFT JOIN orders o ON o.id = c.credit"
          + " WHERE (c.credit > 5 OR o.customer_id >= 0) AND ";
  private static final String ALL = SELECT + "c.credit > -1 - ?";

  final String label;

  Load(String label) {
    this.label = label;
  }

  /**
   * Runs the statements with these serial numbers, and gives a sum of their answers.
   *
   * @param side 0 or 1, which changes literals and values but not the answers
   */
  long run(Connection connection, int first, int count, int side) throws SQLException {
    if (compareTo(UPDATE) >= 0) {
      return Changes.run(this, connection, first, count, side);
    } else if (this == LOOKUP || this == OR_LOOKUP || this == SUBQUERY_LOOKUP || this == SCAN) {
      return prepared(connection, first, count, side);
    }
    long sum = 0;
    for (int serial = first; serial < first + count; serial++) {
      try (Statement statement = connection.createStatement()) {
        sum += Tables.read(statement.executeQuery(text(serial, side)));
      }
    }
    return sum;
  }

  /** One statement for all executions, which leaves the raw driver the least to do. */
  private long prepared(Connection connection, int first, int count, int side) throws SQLException {
    String sql =
        switch (this) {
          case LOOKUP -> BY_KEY;
          case OR_LOOKUP -> JOINED + "c.id = ?";
          case SCAN -> ALL;
          default -> BY_KEY_WITH_ORDER;
        };
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      long sum = 0;
      for (int serial = first; serial < first + count; serial++) {
        // H2 would answer a scan with the same value from its last result.
        statement.setLong(1, this == SCAN ? 2L * serial + side : serial % ROWS);
        sum += Tables.read(statement.executeQuery());
      }
      return sum;
    }
  }

  private String text(int serial, int side) {
    String filter = "c.id = " + serial % ROWS + " AND c.credit < " + (1000 + 2L * serial + side);
    return switch (this) {
      case OR_LITERALS -> JOINED + filter + " LIMIT 5";
      case SUBQUERY_LITERALS -> EXISTS + filter;
      case UNION_LITERALS -> SELECT + filter + " UNION ALL " + SELECT + "c.id = 1";
      default -> SELECT + filter;
    };
  }
}

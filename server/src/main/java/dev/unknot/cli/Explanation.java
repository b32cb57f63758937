package dev.unknot.cli;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/** The row that {@code EXPLAIN REWRITE} gives. */
record Explanation(
    boolean rewritten,
    String sql,
    String rules,
    String reason,
    String planBefore,
    String planAfter) {

  static Explanation of(Connection unknot, String sql) throws SQLException {
    // Prepared, so that ? is read as a marker.
    try (PreparedStatement explain = unknot.prepareStatement("EXPLAIN REWRITE " + sql);
        ResultSet row = explain.executeQuery()) {
      row.next();
      return new Explanation(
          row.getBoolean("rewritten"),
          text(row, "sql"),
          text(row, "rules"),
          text(row, "reason"),
          text(row, "plan_before"),
          text(row, "plan_after"));
    }
  }

  private static String text(ResultSet row, String label) throws SQLException {
    return Objects.requireNonNullElse(row.getString(label), "");
  }
}

package dev.unknot.run;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/** The row that EXPLAIN REWRITE returns. */
public record Explanation(
    boolean rewritten,
    String sql,
    String rules,
    String reason,
    String planBefore,
    String planAfter) {

  public static Explanation unchanged(String sql, String reason, String plan) {
    return new Explanation(false, sql, "", reason, plan, plan);
  }

  /** Reads the result of EXPLAIN REWRITE. */
  public static Explanation read(ResultSet row) throws SQLException {
    row.next();
    return new Explanation(
        row.getBoolean("rewritten"),
        text(row, "sql"),
        text(row, "rules"),
        text(row, "reason"),
        text(row, "plan_before"),
        text(row, "plan_after"));
  }

  private static String text(ResultSet row, String label) throws SQLException {
    return Objects.requireNonNullElse(row.getString(label), "");
  }
}

package dev.unknot.jdbc.route;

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
}

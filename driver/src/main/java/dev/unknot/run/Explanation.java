package dev.unknot.run;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;

/**
 * The row that EXPLAIN REWRITE returns.
 *
 * @param form the recipe of {@code sql}; empty for the original
 * @param markers for each marker of a rewritten {@code sql}, the original's that it stands for,
 *     from 1
 * @param id of its fingerprint; empty if it was not planned
 * @param forms plans the statement further, and gives the recipes of all forms on offer
 */
public record Explanation(
    boolean rewritten,
    String sql,
    String rules,
    String reason,
    String planBefore,
    String planAfter,
    String form,
    List<Integer> markers,
    String id,
    Supplier<List<String>> forms) {

  /** The columns of the row: {@link #rewritten}, then the {@link #texts}. */
  public static final List<String> LABELS =
      List.of("rewritten", "sql", "rules", "reason", "plan_before", "plan_after", "form", "id");

  public List<String> texts() {
    return List.of(sql, rules, reason, planBefore, planAfter, form, id);
  }

  /** A result that is one explanation. */
  public interface Source {
    Explanation explanation();
  }

  public static Explanation unchanged(String sql, String reason, String plan) {
    return unchanged(sql, reason, plan, "", List::of);
  }

  static Explanation unchanged(
      String sql, String reason, String plan, String id, Supplier<List<String>> forms) {
    return new Explanation(false, sql, "", reason, plan, plan, "", List.of(), id, forms);
  }

  /** The explanation behind a result of EXPLAIN REWRITE. */
  public static Explanation read(ResultSet row) throws SQLException {
    return row.unwrap(Source.class).explanation();
  }
}

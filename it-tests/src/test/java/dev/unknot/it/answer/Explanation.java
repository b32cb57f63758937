package dev.unknot.it.answer;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The row that {@code EXPLAIN REWRITE} gives. */
public record Explanation(boolean rewritten, String sql, String rules, String reason) {
  /** Explains a query on a {@code jdbc:unknot:} connection. */
  public static Explanation of(Connection swapped, Query query) throws SQLException {
    Answer answer =
        Answer.of(
            swapped,
            new Query("EXPLAIN REWRITE " + query.sql(), List.of(), query.prepared(), false));
    if (answer.failed()) {
      throw answer.failure();
    }
    List<Object> row = answer.rows().get(0);
    return new Explanation(
        (Boolean) row.get(0), (String) row.get(1), (String) row.get(2), (String) row.get(3));
  }

  @Override
  public String toString() {
    return (rewritten ? "sent:   " + sql + "\nrules:  " + rules : "sent unchanged")
        + "\nreason: "
        + reason;
  }
}

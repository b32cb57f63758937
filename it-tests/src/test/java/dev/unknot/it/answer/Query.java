package dev.unknot.it.answer;

import java.util.List;

/**
 * A statement to run.
 *
 * @param prepared whether it goes through a PreparedStatement
 * @param ordered whether the order of its rows is part of the answer
 */
public record Query(String sql, List<Parameter> parameters, boolean prepared, boolean ordered) {
  /** A statement without markers whose rows may come in any order. */
  public static Query of(String sql) {
    return new Query(sql, List.of(), false, false);
  }

  public Query withSql(String other) {
    return new Query(other, parameters, prepared, ordered);
  }

  public Query asPrepared() {
    return new Query(sql, parameters, true, ordered);
  }
}

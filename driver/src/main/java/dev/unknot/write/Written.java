package dev.unknot.write;

import java.util.ArrayList;
import java.util.List;

/**
 * A statement's text.
 *
 * @param parameters for each of its markers, the original's marker that it stands for, from 1
 * @param foretellsTypes whether its columns have the original's types only if the database plans
 *     the original as was foreseen
 */
public record Written(String sql, List<Integer> parameters, boolean foretellsTypes) {
  /** Has MySQL and MariaDB store the outermost list in a temporary table. */
  public static final String STORING = "SELECT SQL_BUFFER_RESULT ";

  /** Stands on both sides of a marker's index while the text is put together. */
  static final char MARK = '\0';

  public Written(String sql, List<Integer> parameters) {
    this(sql, parameters, false);
  }

  static Written resolve(String marked, boolean foretellsTypes) {
    StringBuilder sql = new StringBuilder(marked.length());
    List<Integer> parameters = new ArrayList<>();
    int from = 0;
    for (int open = marked.indexOf(MARK); open >= 0; open = marked.indexOf(MARK, from)) {
      int close = marked.indexOf(MARK, open + 1);
      sql.append(marked, from, open).append('?');
      parameters.add(Integer.parseInt(marked, open + 1, close, 10));
      from = close + 1;
    }
    return new Written(
        sql.append(marked, from, marked.length()).toString(),
        List.copyOf(parameters),
        foretellsTypes);
  }
}

package dev.unknot.compare;

import dev.unknot.check.answer.Bound;
import dev.unknot.check.answer.Side;
import dev.unknot.dialect.Product;
import dev.unknot.run.Explanation;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks a database for its own plan of a statement, without running it. */
final class DatabasePlans {
  private DatabasePlans() {}

  /** The plan of the text that Unknot sends for a side. */
  static String ofRewrite(Side side, Explanation explanation) {
    List<? extends Bound> values = side.values();
    if (values != null && explanation.rewritten()) {
      List<? extends Bound> originals = values;
      values = explanation.markers().stream().map(marker -> originals.get(marker - 1)).toList();
    }
    return of(side.raw(explanation.sql(), values));
  }

  static String of(Side side) {
    Product product = side.session().product();
    String explain =
        switch (product) {
          case H2, POSTGRES, MARIADB, SPARK -> "EXPLAIN ";
          case MYSQL -> "EXPLAIN FORMAT=TREE ";
          case SQLITE -> "EXPLAIN QUERY PLAN ";
          case OTHER -> null;
        };
    try {
      return explain == null
          ? ""
          : side.raw(explain + side.sql(), side.values())
              .read(product == Product.SQLITE ? DatabasePlans::tree : DatabasePlans::table);
    } catch (SQLException e) {
      return "Not available: " + e.getMessage();
    }
  }

  private static String tree(ResultSet rows) throws SQLException {
    Map<Integer, Integer> depths = new HashMap<>();
    StringBuilder text = new StringBuilder();
    while (rows.next()) {
      int depth = depths.getOrDefault(rows.getInt("parent"), -1) + 1;
      depths.put(rows.getInt("id"), depth);
      text.append("  ".repeat(depth)).append(rows.getString("detail")).append('\n');
    }
    return text.toString();
  }

  private static String table(ResultSet rows) throws SQLException {
    ResultSetMetaData shape = rows.getMetaData();
    StringBuilder text = new StringBuilder();
    while (rows.next()) {
      List<String> cells = new ArrayList<>();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        String cell = rows.getString(column);
        if (cell != null && !cell.isEmpty()) {
          cells.add(shape.getColumnCount() == 1 ? cell : shape.getColumnLabel(column) + "=" + cell);
        }
      }
      text.append(String.join("  ", cells)).append('\n');
    }
    return text.toString();
  }
}

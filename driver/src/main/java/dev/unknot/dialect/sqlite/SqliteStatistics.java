package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Estimates for one table. Few SQLite databases are ever analysed, so rows are sampled instead.
 *
 * @param rowsPerValue by index, for its first column, if sqlite_stat1 has it
 */
record SqliteStatistics(long rows, Map<String, Long> rowsPerValue) {
  private static final int SAMPLE = 2_000;
  private static final int COUNT_LIMIT = 50_000;
  private static final Pattern STAT = Pattern.compile("(\\d{1,18})(?: (\\d{1,18}))?");

  /** Reads them, given a name for the table's rowid if there is one. */
  static SqliteStatistics read(Queries queries, SqliteObject table, Optional<String> rowid)
      throws SQLException {
    Map<String, Long> rowsPerValue = new HashMap<>();
    long analysedRows = 0;
    if (!queries.plain(table.pragma("table_info", "sqlite_stat1")).isEmpty()) {
      String sql = "SELECT idx, stat FROM %s.sqlite_stat1 WHERE tbl = ?";
      for (Row row :
          queries.prepared(sql.formatted(Queries.quote(table.schema(), '"')), table.name())) {
        Matcher stat = STAT.matcher(row.text(1));
        if (stat.lookingAt()) {
          analysedRows = Math.max(analysedRows, Long.parseLong(stat.group(1)));
          if (stat.group(2) != null) {
            rowsPerValue.put(row.text(0), Long.parseLong(stat.group(2)));
          }
        }
      }
    }
    int limit = rowid.isPresent() ? SAMPLE : COUNT_LIMIT;
    String count = "SELECT count(*) FROM (SELECT 1 FROM %s LIMIT %s)";
    long rows = queries.plain(count.formatted(table.quotedName(), limit)).get(0).number(0);
    if (rows == limit) {
      long estimate = rowid.isPresent() ? fromRowids(queries, table, rowid.get()) : analysedRows;
      rows = Math.max(rows, estimate);
    }
    return new SqliteStatistics(rows, rowsPerValue);
  }

  /** Takes all rowids to lie as densely as the first or the last do, whichever gives fewer rows. */
  private static long fromRowids(Queries queries, SqliteObject table, String rowid)
      throws SQLException {
    String nth = "(SELECT " + rowid + " FROM %s ORDER BY 1 %s LIMIT 1 OFFSET %s)";
    String name = table.quotedName();
    Row ids =
        queries
            .plain(
                "SELECT "
                    + String.join(
                        ", ",
                        nth.formatted(name, "ASC", 0),
                        nth.formatted(name, "ASC", SAMPLE - 1),
                        nth.formatted(name, "DESC", SAMPLE - 1),
                        nth.formatted(name, "DESC", 0)))
            .get(0);
    double first = (double) ids.number(0);
    double last = (double) ids.number(3);
    double sampleSpan = Math.max((double) ids.number(1) - first, last - (double) ids.number(2)) + 1;
    return Math.round(SAMPLE * (last - first + 1) / sampleSpan);
  }

  /** The distinct values in an index's first column, or -1. */
  long leadingValues(String index) {
    long perValue = rowsPerValue.getOrDefault(index, 0L);
    return perValue > 0 ? Math.max(Math.min(rows, 1), rows / perValue) : -1;
  }
}

package dev.unknot.it.tpc;

import static java.util.stream.Collectors.joining;

import dev.unknot.it.Database;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/**
 * All the answers that a query may give: its rows before any LIMIT, in groups that its ORDER BY
 * leaves tied.
 *
 * <p>The database finds the groups. The query runs twice, with every output column added to its
 * ORDER BY, ascending and descending. That reverses each group and moves nothing else, so a group
 * ends wherever both runs have given the same rows so far.
 */
public final class TieGroups {
  private final Comparison unordered;
  private final int rowCount;
  private final List<List<List<Object>>> groups = new ArrayList<>();

  TieGroups(Database database, Connection raw, String sql, Answer original, TimeLimit limit)
      throws SQLException, TimeoutException {
    this.unordered = Comparison.of(database, false).to(Comparison.Depth.TYPES);
    this.rowCount = original.rows().size();
    List<List<Object>> ascending = limit.run(raw, breakingTies(sql, original, "ASC")).rows();
    List<List<Object>> descending = limit.run(raw, breakingTies(sql, original, "DESC")).rows();
    int start = 0;
    for (int end = 1; end <= ascending.size(); end++) {
      List<List<Object>> group = ascending.subList(start, end);
      if (end == ascending.size() || same(group, descending.subList(start, end))) {
        groups.add(group);
        start = end;
      }
    }
  }

  /** The groups of a query, each of whose two runs may take this many seconds. */
  public static TieGroups of(
      Database database, Connection raw, String sql, Answer original, int seconds)
      throws SQLException, TimeoutException {
    return new TieGroups(database, raw, sql, original, new TimeLimit(seconds));
  }

  /** Whether the query could have given these rows in this order. */
  public boolean allow(List<List<Object>> rows) {
    int start = 0;
    for (List<List<Object>> group : groups) {
      List<List<Object>> unused = new ArrayList<>(group);
      int end = Math.min(start + group.size(), rows.size());
      for (List<Object> row : rows.subList(start, end)) {
        List<Object> match =
            unused.stream().filter(it -> same(List.of(it), List.of(row))).findFirst().orElse(null);
        if (!unused.remove(match)) {
          return false;
        }
      }
      start = end;
    }
    return rows.size() == rowCount;
  }

  private static String breakingTies(String sql, Answer original, String direction) {
    String unlimited = SqlText.replace(sql, "\\s+LIMIT \\d+\\s*$", "");
    return unlimited
        + (SqlText.lastOutermost(unlimited, "\\bORDER\\s+BY\\b") < 0 ? " ORDER BY " : ", ")
        + IntStream.rangeClosed(1, original.columns().size())
            .mapToObj(position -> position + " " + direction)
            .collect(joining(", "));
  }

  private boolean same(List<List<Object>> left, List<List<Object>> right) {
    return unordered
        .between(new Answer(List.of(), left, null), new Answer(List.of(), right, null))
        .isEmpty();
  }
}

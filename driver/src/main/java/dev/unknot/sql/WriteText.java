package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.Writes.Verb;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The clauses of a write, as places in its text. All but those that a rewrite replaces go to the
 * database as they stand.
 *
 * @param columns those that an INSERT lists
 * @param with the WITH clause at its start
 * @param from the tables of FROM or USING, with their joins
 * @param body the WHERE clause, keyword included, or the query of an INSERT or a CREATE TABLE
 * @param end where its last token ends
 * @param markers where each marker stands
 */
public record WriteText(
    String sql,
    Verb verb,
    Query.Named table,
    List<Name> columns,
    Span with,
    Span target,
    List<Assignment> assignments,
    Span from,
    Span body,
    Extras extras,
    int end,
    List<Integer> markers) {

  /** A part of the text. One that is missing is empty, and stands where it could be. */
  public record Span(int start, int end) {
    public boolean isEmpty() {
      return start == end;
    }
  }

  /** An entry of SET. */
  public record Assignment(Name column, Span value) {}

  /**
   * What else it has.
   *
   * @param beforeFrom where DELETE ends, if FROM follows at once; else -1
   * @param limited whether it has an ORDER BY or a limit of its own
   * @param returnsStar whether RETURNING would show the columns of a further table
   */
  public record Extras(
      int beforeFrom,
      boolean limited,
      boolean resolvesConflicts,
      boolean returnsRows,
      boolean returnsStar) {}

  public QualifiedName name() {
    return table.name();
  }

  public boolean changesRows() {
    return verb == Verb.UPDATE || verb == Verb.DELETE;
  }

  /** What qualifies the columns of one of its tables. */
  public static Name qualifier(Query.Named table) {
    return table.alias() == null ? table.name().last() : table.alias();
  }

  /**
   * The query within it: the rows that it inserts, or the new values of those that it changes. Its
   * markers have the numbers that they have in the write.
   */
  public String query() {
    if (!changesRows()) {
      return text(with) + " " + text(body);
    }
    StringJoiner values = new StringJoiner(", ").setEmptyValue("1");
    assignments.forEach(assignment -> values.add(text(assignment.value)));
    String others = from.isEmpty() ? "" : ", " + text(from);
    return text(with) + " SELECT " + values + " FROM " + text(target) + others + " " + text(body);
  }

  /** The numbers of the markers between two places, from 1. */
  public List<Integer> markersIn(int start, int stop) {
    return IntStream.range(0, markers.size())
        .filter(i -> markers.get(i) >= start && markers.get(i) < stop)
        .mapToObj(i -> i + 1)
        .toList();
  }

  private String text(Span span) {
    return sql.substring(span.start, span.end);
  }
}

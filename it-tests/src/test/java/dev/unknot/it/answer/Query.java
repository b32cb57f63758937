package dev.unknot.it.answer;

import dev.unknot.plan.BoundValues;
import dev.unknot.plan.Nature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A statement to run.
 *
 * @param prepared whether it goes through a PreparedStatement
 * @param ordered whether the order of its rows is part of the answer
 * @param later further values for the markers, which the same PreparedStatement runs in turn
 * @param maxRows that of its statement, or 0
 */
public record Query(
    String sql,
    List<Parameter> parameters,
    boolean prepared,
    boolean ordered,
    List<List<Parameter>> later,
    int maxRows) {
  public Query(
      String sql,
      List<Parameter> parameters,
      boolean prepared,
      boolean ordered,
      List<List<Parameter>> later) {
    this(sql, parameters, prepared, ordered, later, 0);
  }

  /** A statement that runs once. */
  public Query(String sql, List<Parameter> parameters, boolean prepared, boolean ordered) {
    this(sql, parameters, prepared, ordered, List.of());
  }

  /** A statement without markers whose rows may come in any order. */
  public static Query of(String sql) {
    return new Query(sql, List.of(), false, false);
  }

  public Query withSql(String other) {
    return new Query(other, parameters, prepared, ordered, later, maxRows);
  }

  /** Another text, whose markers take the values of these markers, counted from 1. */
  public Query withSql(String other, List<Integer> markers) {
    List<List<Parameter>> picked =
        valueSets().stream()
            .map(values -> markers.stream().map(marker -> values.get(marker - 1)).toList())
            .toList();
    return new Query(
        other, picked.get(0), prepared, ordered, picked.subList(1, picked.size()), maxRows);
  }

  public Query asPrepared() {
    return new Query(sql, parameters, true, ordered, later, maxRows);
  }

  /** With max rows, if its order says which rows those are. */
  public Query cutTo(int rows) {
    return new Query(sql, parameters, prepared, ordered, later, ordered ? rows : 0);
  }

  /** The values of each execution. */
  public List<List<Parameter>> valueSets() {
    List<List<Parameter>> sets = new ArrayList<>(List.of(parameters));
    sets.addAll(later);
    return sets;
  }

  /** What holds of the values of all its executions, so that one form can serve them all. */
  public BoundValues boundValues() {
    List<List<Parameter>> all = Stream.concat(Stream.of(parameters), later.stream()).toList();
    return new BoundValues() {
      @Override
      public Kind kind(int marker) {
        Set<Kind> kinds =
            all.stream()
                .map(values -> values.get(marker - 1).boundKind())
                .collect(Collectors.toSet());
        return kinds.size() == 1 ? kinds.iterator().next() : Kind.UNKNOWN;
      }

      @Override
      public boolean is(int marker, Nature nature) {
        return all.stream().allMatch(values -> values.get(marker - 1).is(nature));
      }

      @Override
      public boolean areSame(int first, int second) {
        return all.stream()
            .allMatch(values -> values.get(first - 1).equals(values.get(second - 1)));
      }
    };
  }
}

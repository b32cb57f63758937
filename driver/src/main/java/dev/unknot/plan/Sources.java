package dev.unknot.plan;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The values behind the columns of a plan, through any derived tables and CTEs. */
public final class Sources {
  private final Map<Column, Expr> definitions = new HashMap<>();

  Sources(Plan plan) {
    plan.trees().forEach(tree -> Rels.forEach(tree, this::define));
  }

  /** The expression behind a column, or the column of a table or a set operation. */
  public Expr behind(Expr value) {
    Expr defined = value instanceof Column ? definitions.get(value) : null;
    return defined == null ? value : behind(defined);
  }

  /** What is behind a value, and behind all that steps lead to from there. Each is visited once. */
  public Set<Expr> reach(Expr value, Function<Expr, Collection<? extends Expr>> step) {
    Set<Expr> found = new LinkedHashSet<>();
    Deque<Expr> due = new ArrayDeque<>(List.of(value));
    while (!due.isEmpty()) {
      Expr next = behind(due.pop());
      if (found.add(next)) {
        due.addAll(step.apply(next));
      }
    }
    return found;
  }

  private void define(Rel rel) {
    for (Item item : Rels.definitions(rel)) {
      if (!item.column().equals(item.value())) {
        definitions.put(item.column(), item.value());
      }
    }
  }
}

package dev.unknot.plan;

import java.util.HashMap;
import java.util.Map;

/** The values behind the columns of a plan, through any derived tables and CTEs. */
public final class Sources {
  private final Map<Column, Expr> definitions = new HashMap<>();

  public Sources(Plan plan) {
    plan.trees().forEach(tree -> Rels.forEach(tree, this::define));
  }

  /** The expression behind a column, or the column of a table or a set operation. */
  public Expr behind(Expr value) {
    Expr defined = value instanceof Column ? definitions.get(value) : null;
    return defined == null ? value : behind(defined);
  }

  private void define(Rel rel) {
    for (Item item : Rels.definitions(rel)) {
      if (!item.column().equals(item.value())) {
        definitions.put(item.column(), item.value());
      }
    }
  }
}

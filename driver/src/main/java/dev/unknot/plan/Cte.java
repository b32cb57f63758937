package dev.unknot.plan;

import java.util.List;

/** The identity of a common table expression. Its present body is in {@link Plan#bodies}. */
public final class Cte {
  private final int id;
  private final String name;
  private final String hint;
  private final boolean recursive;
  private final Rel definition;

  Cte(int id, String name, String hint, boolean recursive, Rel definition) {
    this.id = id;
    this.name = name;
    this.hint = hint;
    this.recursive = recursive;
    this.definition = definition;
  }

  int id() {
    return id;
  }

  public String name() {
    return name;
  }

  /** {@code MATERIALIZED}, {@code NOT MATERIALIZED} or empty. */
  public String hint() {
    return hint;
  }

  public boolean isRecursive() {
    return recursive;
  }

  /** A plan with the same rows as the body; of a recursive CTE, only its first step. */
  public Rel definition() {
    return definition;
  }

  public List<Column> output() {
    return definition.output();
  }
}

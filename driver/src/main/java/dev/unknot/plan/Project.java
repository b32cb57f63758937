package dev.unknot.plan;

import java.util.List;

/** Computes its items for each row, and outputs nothing else. */
public final class Project extends Rel {
  public Project(Rel input, List<Item> items) {
    super(List.of(input), Item.values(items), Item.columns(items));
  }

  /** The input, with exactly these columns in this order. */
  public static Rel narrowing(Rel input, List<Column> columns) {
    return input.output().equals(columns) ? input : new Project(input, Item.passing(columns));
  }

  /** The input with more columns. */
  public static Rel extending(Rel input, List<Item> items) {
    return items.isEmpty()
        ? input
        : new Project(input, Lists.concat(Item.passing(input.output()), items));
  }

  public List<Item> items() {
    return Item.zip(defined(), expressions());
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Project(inputs.get(0), Item.zip(defined, expressions));
  }

  @Override
  public String label() {
    return "Project";
  }
}

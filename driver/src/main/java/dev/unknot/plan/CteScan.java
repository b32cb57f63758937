package dev.unknot.plan;

import java.util.List;

/** All rows of a CTE, under new columns in the same order. */
public final class CteScan extends Rel {
  private final Cte cte;

  public CteScan(Cte cte, List<Column> columns) {
    super(List.of(), List.of(), columns);
    this.cte = cte;
  }

  public Cte cte() {
    return cte;
  }

  /** The definition's columns behind some of this scan's. */
  public Columns inside(Columns outside) {
    List<Item> pairs = Item.zip(cte.output(), defined());
    return Columns.of(Item.columns(Lists.filter(pairs, pair -> outside.contains(pair.value()))));
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new CteScan(cte, defined);
  }

  @Override
  public String label() {
    return "Cte " + cte.name() + "#" + cte.id();
  }
}

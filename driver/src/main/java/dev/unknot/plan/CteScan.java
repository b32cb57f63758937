package dev.unknot.plan;

import java.util.List;

/** All rows of a CTE, with new columns for all of its own or for some. */
public final class CteScan extends Rel {
  private final Cte cte;
  private final List<Column> sources;

  public CteScan(Cte cte, List<Column> columns) {
    this(cte, cte.output(), columns);
  }

  public CteScan(Cte cte, List<Column> sources, List<Column> columns) {
    super(List.of(), List.of(), columns);
    this.cte = cte;
    this.sources = sources;
  }

  public Cte cte() {
    return cte;
  }

  /** For each of its columns, the CTE's. */
  public List<Column> sources() {
    return sources;
  }

  /** The definition's columns behind some of this scan's. */
  public Columns inside(Columns outside) {
    List<Item> pairs = Item.zip(sources, defined());
    return Columns.of(Item.columns(Lists.filter(pairs, pair -> outside.contains(pair.value()))));
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new CteScan(cte, sources, defined);
  }

  @Override
  public String label() {
    return "Cte "
        + cte.name()
        + "#"
        + cte.id()
        + (sources.equals(cte.output()) ? "" : " " + sources);
  }
}

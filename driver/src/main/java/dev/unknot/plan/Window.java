package dev.unknot.plan;

import java.util.List;

/** The input's rows, with the results of window functions added. */
public final class Window extends Rel {
  public Window(Rel input, List<Item> calls) {
    super(List.of(input), Item.values(calls), Item.columns(calls));
  }

  public List<Item> calls() {
    return Item.zip(defined(), expressions());
  }

  /** The PARTITION BY of one of its expressions. */
  public static List<Expr> partition(Expr over) {
    return over.operands().subList(1, 1 + ((Call) over).op().partitions());
  }

  /** The ORDER BY of one of its expressions. */
  public static List<Expr> sortKeys(Expr over) {
    return over.operands().subList(1 + ((Call) over).op().partitions(), over.operands().size());
  }

  /** The keys that all of its calls partition by. */
  public List<Expr> sharedPartition() {
    return Lists.filter(
        partition(expressions().get(0)),
        key -> Lists.all(expressions(), over -> partition(over).contains(key)));
  }

  @Override
  List<Column> computeOutput() {
    return Lists.concat(input().output(), defined());
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Window(inputs.get(0), Item.zip(defined, expressions));
  }

  @Override
  public String label() {
    return "Window";
  }
}

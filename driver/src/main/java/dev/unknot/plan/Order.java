package dev.unknot.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts, keeps the first row of each DISTINCT ON group, and cuts. Each step is optional. */
public final class Order extends Rel {
  private final List<String> directions;
  private final Cut cut;

  /** LIMIT and OFFSET, each a literal or a marker. */
  public record Cut(@Nullable Expr limit, @Nullable Expr offset, boolean withTies) {
    public static final Cut NONE = new Cut(null, null, false);

    public static final Cut FIRST = new Cut(Literal.ONE, null, false);

    /** Keeps every row, and keeps a derived table from being merged into its reader. */
    public static final Cut ALL = new Cut(null, Literal.ZERO, false);
  }

  /**
   * Sorts by the first expressions, one for each direction; the others are those of DISTINCT ON.
   */
  public Order(Rel input, List<Expr> expressions, List<String> directions, Cut cut) {
    super(List.of(input), expressions, List.of());
    this.directions = List.copyOf(directions);
    this.cut = cut;
  }

  public List<Expr> keys() {
    return expressions().subList(0, directions.size());
  }

  public List<Expr> distinctOn() {
    return expressions().subList(directions.size(), expressions().size());
  }

  public List<String> directions() {
    return directions;
  }

  public Cut cut() {
    return cut;
  }

  public boolean dropsRows() {
    return !cut.equals(Cut.NONE) || !distinctOn().isEmpty();
  }

  @Override
  List<Column> computeOutput() {
    return input().output();
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Order(inputs.get(0), expressions, directions, cut);
  }

  @Override
  public String label() {
    return "Order"
        + (directions.isEmpty()
            ? ""
            : Lists.map(directions, way -> way.isEmpty() ? "ASC" : way.strip()))
        + (cut.limit == null ? "" : " limit " + Signature.describe(cut.limit))
        + (cut.offset == null ? "" : " offset " + Signature.describe(cut.offset))
        + (cut.withTies ? " with ties" : "");
  }
}

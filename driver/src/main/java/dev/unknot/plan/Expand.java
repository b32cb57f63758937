package dev.unknot.plan;

import java.util.List;

/** Each row of its input with each row that some table functions give for it. */
public final class Expand extends Rel {
  private final Spelling spelling;

  /**
   * How the calls are written.
   *
   * @param listed whether they stand in a select list, where each gives one column and all advance
   *     together; in FROM, one call gives all the columns
   * @param ordinality whether the last column numbers the rows
   * @param names the function's own names for its columns, where it takes no others; else empty
   * @param definitions the names and types that must follow its alias; else empty
   */
  public record Spelling(
      boolean listed, boolean ordinality, List<String> names, String definitions) {
    public static final Spelling LISTED = new Spelling(true, false, List.of(), "");
  }

  public Expand(Rel input, List<Expr> calls, List<Column> columns, Spelling spelling) {
    super(List.of(input), calls, columns);
    this.spelling = spelling;
  }

  public Spelling spelling() {
    return spelling;
  }

  /** A guess at the rows for each row of the input. */
  public double rowsEach() {
    List<Expr> bounds = expressions().get(0).operands();
    Long first = bounds.size() == 2 ? Literal.integer(bounds.get(0)) : null;
    Long last = bounds.size() == 2 ? Literal.integer(bounds.get(1)) : null;
    if (first != null && last != null) {
      return Math.max(1, last - first + 1);
    }
    return expressions().get(0).free().isEmpty() ? 100 : 5;
  }

  @Override
  List<Column> computeOutput() {
    return Lists.concat(input().output(), defined());
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Expand(inputs.get(0), expressions, defined, spelling);
  }

  @Override
  public String label() {
    return "Expand"
        + (spelling.listed ? " listed" : "")
        + (spelling.ordinality ? " with ordinality" : "")
        + (spelling.names.isEmpty() ? "" : " " + spelling.names + spelling.definitions);
  }
}

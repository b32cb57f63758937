package dev.unknot.plan;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks and transforms whole trees. */
public final class Rels {
  private Rels() {}

  /** Whether the test holds for any node, in subqueries too. */
  public static boolean contains(Rel rel, Predicate<Rel> test) {
    return test.test(rel) || Lists.any(rel.children(), child -> contains(child, test));
  }

  /** Visits every node, in subqueries too, parents first. */
  public static void forEach(Rel rel, Consumer<Rel> visitor) {
    visitor.accept(rel);
    for (Rel child : rel.children()) {
      forEach(child, visitor);
    }
  }

  /** Maps every node, in subqueries too, children first. */
  public static Rel transform(Rel rel, UnaryOperator<Rel> mapper) {
    return mapper.apply(rel.mapChildren(child -> transform(child, mapper)));
  }

  /** Maps the expressions of every node outside subqueries. */
  public static Rel mapAllExpressions(Rel rel, UnaryOperator<Expr> mapper) {
    return rel.mapInputs(input -> mapAllExpressions(input, mapper)).mapExpressions(mapper);
  }

  /** Replaces free columns. */
  public static Rel substitute(Rel rel, Map<Column, ? extends Expr> values) {
    if (!Lists.any(rel.free(), values::containsKey)) {
      return rel;
    }
    return rel.mapInputs(input -> substitute(input, values))
        .mapExpressions(expression -> Exprs.substitute(expression, values));
  }

  /** The columns that a node computes or renames, each with its value. */
  public static List<Item> definitions(Rel rel) {
    List<? extends Expr> values =
        rel instanceof CteScan scan
            ? scan.sources()
            : rel instanceof Expand ? List.of() : rel.expressions();
    return Item.zip(
        rel.defined().subList(0, Math.min(rel.defined().size(), values.size())), values);
  }

  public static boolean hasSubquery(Rel rel) {
    return Lists.any(rel.expressions(), Expr::hasSubquery);
  }

  /** Whether the plan reads a table or a CTE. */
  public static boolean readsTable(Rel rel) {
    return contains(rel, node -> node instanceof Scan || node instanceof CteScan);
  }

  /** Whether any subquery or lateral table reads a table for each row of an enclosing query. */
  public static boolean hasCorrelation(Rel rel) {
    return contains(rel, node -> !node.free().isEmpty() && readsTable(node));
  }
}

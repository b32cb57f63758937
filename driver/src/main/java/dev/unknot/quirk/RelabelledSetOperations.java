package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.bind.Bound;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * H2 changes the label of {@code (SELECT a FROM t UNION SELECT b FROM u)} once that has run, so it
 * cannot be asked for beforehand. A statement with such a column and no alias for it is left alone.
 */
final class RelabelledSetOperations extends Quirk {
  static final Quirk QUIRK = new RelabelledSetOperations();

  private RelabelledSetOperations() {
    super(Product.H2);
  }

  @Override
  @Nullable String hazard(Bound statement) {
    if (Lists.all(statement.labels(), Optional::isPresent)) {
      return null;
    }
    Set<Expr> relabelled = new HashSet<>();
    statement.plan().trees().forEach(tree -> collect(tree, relabelled));
    List<Column> output = statement.plan().root().output();
    for (int i = 0; i < output.size(); i++) {
      if (statement.labels().get(i).isEmpty() && relabelled.contains(output.get(i))) {
        return "the label of a column is known only once it has run; give the column an alias";
      }
    }
    return null;
  }

  /** Adds the columns that are computed from such a subquery. */
  private static void collect(Rel rel, Set<Expr> found) {
    rel.inputs().forEach(input -> collect(input, found));
    List<? extends Expr> values = rel.expressions();
    if (rel instanceof CteScan scan) {
      values = scan.sources();
    } else if (rel instanceof SetOp) {
      values = rel.input().output();
    }
    for (int i = 0; i < Math.min(values.size(), rel.defined().size()); i++) {
      Expr value = values.get(i);
      if (Lists.any(value.free(), found::contains)
          || Lists.any(
              Exprs.subqueries(List.of(value)), RelabelledSetOperations::isOrHoldsSetOperation)) {
        found.add(rel.defined().get(i));
      }
    }
  }

  /** One in FROM does not count, since it is printed as it was written. */
  private static boolean isOrHoldsSetOperation(Subquery subquery) {
    Rel top = subquery.plan() instanceof Order order ? order.input() : subquery.plan();
    return top instanceof SetOp
        || Rels.contains(
            top,
            rel ->
                Lists.any(
                    Exprs.subqueries(rel.expressions()),
                    nested ->
                        (nested.plan() instanceof Order order ? order.input() : nested.plan())
                            instanceof SetOp));
  }
}

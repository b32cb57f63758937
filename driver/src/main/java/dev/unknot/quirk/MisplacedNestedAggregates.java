package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.sql.Declined;

/**
 * In a derived table, MariaDB refuses an aggregate over a subquery that aggregates a CTE, as in
 * {@code SUM((SELECT COUNT(*) FROM w))}, or that reads a view with an aggregating subquery. Any
 * form may put it there, so none is written.
 *
 * <p>Evidence: {@code counted-subquery-of-a-view}.
 */
final class MisplacedNestedAggregates extends Quirk {
  static final Quirk QUIRK = new MisplacedNestedAggregates();

  private MisplacedNestedAggregates() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (Lists.any(
        Lists.concat(original.trees(), finished.trees()),
        tree -> Rels.contains(tree, rel -> rel instanceof Aggregate && aggregatesAggregate(rel)))) {
      throw new Declined("an aggregate holds a subquery that aggregates a CTE, or within a view");
    }
    return finished;
  }

  private static boolean aggregatesAggregate(Rel aggregate) {
    return Lists.any(
        Exprs.subqueries(aggregate.expressions()),
        nested ->
            Rels.contains(
                nested.plan(),
                rel ->
                    rel instanceof CteScan scan
                        ? aggregates(nested.plan()) || aggregates(scan.cte().definition())
                        : mayBeSuchAView(rel)));
  }

  /** A view's text stands in the plan here, and may get its name back later. */
  private static boolean mayBeSuchAView(Rel rel) {
    Rel view = rel instanceof Scan scan ? scan.source().view() : null;
    return view == null
        ? Lists.any(Exprs.subqueries(rel.expressions()), nested -> aggregates(nested.plan()))
        : Rels.contains(view, MisplacedNestedAggregates::mayBeSuchAView);
  }

  private static boolean aggregates(Rel tree) {
    return Rels.contains(tree, Aggregate.class::isInstance);
  }
}

package dev.unknot.rule.unnest;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.cost.Costs;

/**
 * What the reader of a plan asks of it.
 *
 * @param exhaustive whether the database is sure to evaluate every expression for every row
 * @param rows the most rows that are likely to be fetched
 * @param depth how many unnested subqueries it lies within
 */
record Demand(boolean exhaustive, double rows, int depth) {
  /** The demand of a reader that may skip any row, and is not known to stop early. */
  Demand unknown() {
    return new Demand(false, Double.POSITIVE_INFINITY, depth);
  }

  Demand nested() {
    return new Demand(false, Double.POSITIVE_INFINITY, depth + 1);
  }

  /** The demand on a node's input, when this is the demand on the node. */
  Demand below(Rel node, Costs costs) {
    if (node instanceof Order order) {
      double wanted =
          costs.streams(order) ? Math.min(rows, Costs.rowsWanted(order)) : Double.POSITIVE_INFINITY;
      return new Demand(exhaustive && !order.dropsRows(), wanted, depth);
    } else if (node instanceof Project) {
      return this;
    } else if (node instanceof Aggregate) {
      return new Demand(exhaustive, Double.POSITIVE_INFINITY, depth);
    } else if (node instanceof Filter || node instanceof Fence) {
      return new Demand(
          false, rows / Math.max(0.001, costs.statistics().selectivity(node.expressions())), depth);
    }
    return unknown();
  }
}

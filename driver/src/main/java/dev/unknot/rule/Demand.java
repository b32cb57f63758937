package dev.unknot.rule;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of a plan ask of it.
 *
 * @param exhaustive whether the database is sure to evaluate every expression for every row
 * @param depth how many unnested subqueries it lies within
 * @param reader the node that reads it, if that may stop early
 * @param above the demand on that reader
 * @param fetched whether these are the rows that the caller fetches
 */
public record Demand(
    boolean exhaustive, int depth, @Nullable Rel reader, @Nullable Demand above, boolean fetched) {
  /** The demand on a whole statement. */
  public static Demand ofCaller(boolean fetchesAll) {
    return new Demand(fetchesAll, 0, null, null, true);
  }

  /** The demand of a reader that may skip any row, and is not known to stop early. */
  public Demand unknown() {
    return new Demand(false, depth, null, null, false);
  }

  public Demand nested() {
    return new Demand(false, depth + 1, null, null, false);
  }

  /** The same, from a reader that may skip any row. */
  public Demand skipping() {
    return new Demand(false, depth, reader, above, fetched);
  }

  /** The demand on a node's input, when this is the demand on the node. */
  public Demand below(Rel node) {
    boolean all =
        node instanceof Project
            || node instanceof Aggregate
            || (node instanceof Order order && !order.dropsRows());
    return new Demand(exhaustive && all, depth, node, this, false);
  }
}

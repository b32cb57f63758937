package dev.unknot.rule;

import dev.unknot.plan.Expr;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Use;
import java.util.List;

/** What a rule wants estimated. The works of one site are of one kind. */
public sealed interface Work {
  /** A node at its place in the statement. */
  record InPlace(Rel node, Place place) implements Work {}

  /**
   * A join by itself.
   *
   * @param addedLevels the derived tables that it nests within each other, beyond the original's
   */
  record Joining(Rel plan, int addedLevels) implements Work {}

  /**
   * Aggregates that each read their input.
   *
   * @param lazy those of them that the database may never need
   */
  record Scans(List<Rel> plans, List<Rel> lazy) implements Work {}

  /** Reading a plan, and looking up each distinct value that some expressions take over it. */
  record Keys(Rel plan, List<Expr> values) implements Work {}

  /**
   * Giving the rows of a host the values of some subqueries.
   *
   * @param reader the node whose expressions hold the subqueries
   * @param extended the host with whatever is joined to it or computed over it; or just the host
   * @param uses the subqueries that are still evaluated for its rows
   * @param siblings how many subqueries the original has here
   */
  record Subqueries(Rel reader, Demand demand, Rel host, Rel extended, List<Use> uses, int siblings)
      implements Work {}
}

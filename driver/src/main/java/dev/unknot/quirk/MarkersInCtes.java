package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.sql.Declined;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * H2 does not count a marker within a WITH among those of the query that reads it. So it answers an
 * IN from the result for an earlier value, and before 2.3 a derived table gets no value at all. It
 * computes a CTE for each reader anyway, so such a CTE is written in its readers' places.
 *
 * <p>Evidence: {@code second-value-of-a-marker-in-with}, {@code
 * marker-in-with-read-from-derived-table}.
 */
final class MarkersInCtes extends Quirk {
  static final Quirk QUIRK = new MarkersInCtes();

  private static final Versions LOSING_VALUES = Versions.before(Product.H2, "2.3");

  private MarkersInCtes() {
    super(Product.H2);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    Set<Cte> marked = marked(finished);
    if (marked.isEmpty()) {
      return finished;
    }
    Map<Cte, Rel> bodies = new LinkedHashMap<>();
    finished
        .bodies()
        .forEach(
            (cte, body) -> {
              if (cte.isRecursive() || !marked.contains(cte)) {
                bodies.put(cte, inlined(body, finished, marked, context));
              }
            });
    Plan plan = new Plan(inlined(finished.root(), finished, marked, context), bodies);
    boolean lost = LOSING_VALUES.include(context.dialect());
    if (finished != original
        && Lists.any(
            plan.trees(), tree -> lost ? reads(tree, marked) : subqueryReads(tree, marked))) {
      throw new Declined("the database could miss the value of a marker in a recursive CTE");
    }
    return plan;
  }

  /** The CTEs that hold a marker, or read one that does. */
  private static Set<Cte> marked(Plan plan) {
    Set<Cte> marked = new HashSet<>();
    for (int before = -1; marked.size() > before; ) {
      before = marked.size();
      plan.bodies()
          .forEach(
              (cte, body) -> {
                if (Rels.contains(body, MarkersInCtes::hasMarker) || reads(body, marked)) {
                  marked.add(cte);
                }
              });
    }
    return marked;
  }

  static boolean hasMarker(Rel rel) {
    return (rel instanceof Order order
            && Stream.of(order.cut().limit(), order.cut().offset())
                .anyMatch(
                    count -> count != null && Exprs.contains(count, Marker.class::isInstance)))
        || Exprs.contains(rel.expressions(), Marker.class::isInstance);
  }

  private static boolean reads(Rel tree, Set<Cte> ctes) {
    return Rels.contains(tree, rel -> rel instanceof CteScan scan && ctes.contains(scan.cte()));
  }

  private static boolean subqueryReads(Rel tree, Set<Cte> ctes) {
    return Rels.contains(
        tree,
        rel ->
            Lists.any(Exprs.subqueries(rel.expressions()), nested -> reads(nested.plan(), ctes)));
  }

  private static Rel inlined(Rel tree, Plan plan, Set<Cte> marked, Context context) {
    return Rels.transform(
        tree,
        rel -> {
          if (!(rel instanceof CteScan scan)
              || scan.cte().isRecursive()
              || !marked.contains(scan.cte())) {
            return rel;
          }
          Rel body = Objects.requireNonNull(plan.bodies().get(scan.cte()));
          Rel copy = inlined(context.copy(body), plan, marked, context);
          List<Column> read =
              Lists.map(scan.sources(), source -> copy.output().get(body.output().indexOf(source)));
          return new Project(new Fence(copy), Item.zip(scan.output(), read));
        });
  }
}

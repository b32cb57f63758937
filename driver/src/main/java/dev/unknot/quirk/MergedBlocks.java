package dev.unknot.quirk;

import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.ArrayList;
import java.util.List;

/** What MySQL and MariaDB may plan as one join, once they have merged blocks and subqueries. */
final class MergedBlocks {
  private MergedBlocks() {}

  /** The nodes of the join from this one down, and the first beneath them that are its tables. */
  static List<Rel> from(Rel top) {
    List<Rel> nodes = new ArrayList<>(List.of(top));
    for (int i = 0; i < nodes.size(); i++) {
      Rel rel = nodes.get(i);
      if (rel instanceof Join || rel instanceof Filter || rel instanceof Project) {
        nodes.addAll(rel.inputs());
        nodes.addAll(joinedSets(rel));
      }
    }
    return nodes;
  }

  /** Whether a set is joined in, so that repeated rows may have to be weeded out. */
  static boolean haveSemiJoin(List<Rel> nodes) {
    return !joinedSets(nodes).isEmpty();
  }

  static List<Rel> joinedSets(List<Rel> nodes) {
    List<Rel> sets = new ArrayList<>();
    nodes.forEach(rel -> sets.addAll(joinedSets(rel)));
    return sets;
  }

  private static List<Rel> joinedSets(Rel rel) {
    List<Rel> sets = new ArrayList<>();
    if (rel instanceof Join || rel instanceof Filter) {
      for (Expr term : Exprs.conjuncts(rel.expressions())) {
        if (term instanceof Subquery set && set.kind() != SubqueryKind.SCALAR) {
          sets.add(set.plan());
        }
      }
    }
    return sets;
  }
}

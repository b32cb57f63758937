package dev.unknot.quirk;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows a column up through a plan, to all that is computed from it. */
final class Dependents {
  private Dependents() {}

  /** Whether a subquery reads it from outside. */
  static boolean enterSubquery(Column column, Plan plan) {
    Set<Column> dependents = of(Set.of(column), plan);
    return Quirk.contains(
        plan,
        rel ->
            Lists.any(
                Exprs.subqueries(rel.expressions()),
                subquery -> Lists.any(subquery.free(), dependents::contains)));
  }

  /** Whether MIN or MAX reads it. */
  static boolean enterExtreme(Column column, Plan plan) {
    Set<Column> dependents = of(Set.of(column), plan);
    return Quirk.contains(
        plan,
        rel ->
            Quirk.hasCall(
                rel,
                call ->
                    call.op().isExtreme()
                        && call.operand(0) instanceof Column operand
                        && dependents.contains(operand)));
  }

  /**
   * Whether a condition reads it from a table that cannot be merged, but may take the condition.
   */
  static boolean areTestedAboveBlock(Column column, Plan plan) {
    Set<Column> dependents = of(Set.of(column), plan);
    Set<Column> stored = new HashSet<>();
    for (Rel tree : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            if (endsBlock(rel)) {
              stored.addAll(Lists.filter(rel.output(), dependents::contains));
            }
          });
    }
    Set<Column> above = of(stored, plan);
    return Quirk.contains(
        plan,
        rel ->
            (rel instanceof Filter || rel instanceof Join)
                && Lists.any(rel.expressions(), test -> Lists.any(test.free(), above::contains)));
  }

  private static boolean endsBlock(Rel rel) {
    return rel instanceof Aggregate
        || rel instanceof Window
        || rel instanceof SetOp
        || rel instanceof CteScan
        || (rel instanceof Project && Rels.hasSubquery(rel));
  }

  private static Set<Column> of(Set<Column> sources, Plan plan) {
    List<Item> definitions = new ArrayList<>();
    plan.trees().forEach(tree -> Rels.forEach(tree, rel -> addDefinitions(rel, definitions)));
    Set<Column> found = new HashSet<>(sources);
    boolean grew = true;
    while (grew) {
      grew = false;
      // Backwards, since a node comes before its inputs.
      for (int i = definitions.size() - 1; i >= 0; i--) {
        Item item = definitions.get(i);
        grew |= Lists.any(item.value().free(), found::contains) && found.add(item.column());
      }
    }
    return found;
  }

  private static void addDefinitions(Rel rel, List<Item> definitions) {
    if (rel instanceof SetOp) {
      rel.inputs().forEach(branch -> definitions.addAll(Item.zip(rel.output(), branch.output())));
    } else {
      definitions.addAll(Rels.definitions(rel));
    }
  }
}

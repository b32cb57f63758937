package dev.unknot.quirk;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the values that a rewrite may put in a temporary table. Only two places are safe: groups of
 * the original, which stores them too, and the outermost list, which the writer looks after.
 */
final class NewlyStored {
  private NewlyStored() {}

  static boolean any(Plan original, Plan rewrite, Predicate<Expr> test) {
    Set<Column> safe = new HashSet<>();
    for (Rel tree : original.trees()) {
      Rels.forEach(tree, rel -> safe.addAll(isGrouped(rel) ? rel.defined() : List.of()));
    }
    Rel top = rewrite.root();
    List<Column> listed = new ArrayList<>();
    boolean sorted = false;
    for (; top instanceof Project || top instanceof Order; top = top.input()) {
      // What a sort reads is stored with the rows, unless it is the list itself.
      sorted |= top instanceof Order && !listed.isEmpty();
      listed.addAll(sorted ? List.of() : top.defined());
    }
    // A window stores the whole list.
    safe.addAll(top instanceof Window ? List.of() : listed);
    return Quirk.contains(
        rewrite,
        rel ->
            Lists.any(
                Rels.definitions(rel),
                item -> !safe.contains(item.column()) && test.test(item.value())));
  }

  private static boolean isGrouped(Rel rel) {
    return rel instanceof Aggregate
        || ((rel instanceof Project || rel instanceof Filter) && isGrouped(rel.input()));
  }
}

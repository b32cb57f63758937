package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * MySQL can plan to weed out the repeated rows of two joined sets, then choose to store one of the
 * sets after all, and forget the other's. That takes four tables in one join. There, the sets get a
 * hint that leaves the database its other ways to join them.
 *
 * <p>Evidence: {@code two-sets-beside-two-tables}.
 */
public final class LostWeedouts extends Quirk {
  static final Quirk QUIRK = new LostWeedouts();

  private static final int FEWEST_TABLES = 4;

  private LostWeedouts() {
    super(Product.MYSQL);
  }

  /** The plans of the subqueries that need the hint. */
  public static Set<Rel> setsAtRisk(Plan plan, Context context) {
    Set<Rel> sets = new HashSet<>();
    for (Rel tree : context.has(QUIRK) ? plan.trees() : List.<Rel>of()) {
      Rels.forEach(
          tree,
          rel -> {
            if (isAtRisk(rel)) {
              sets.addAll(MergedBlocks.joinedSets(MergedBlocks.from(rel)));
            }
          });
    }
    return sets;
  }

  public static String hinted(String query) {
    return query.replaceFirst("^SELECT ", "SELECT /*+ NO_SEMIJOIN(DUPSWEEDOUT) */ ");
  }

  /** It counts too much rather than work out which views and derived tables are merged. */
  private static boolean isAtRisk(Rel top) {
    if (!(top instanceof Filter || top instanceof Join)
        || !MergedBlocks.haveSemiJoin(MergedBlocks.from(top))) {
      return false;
    }
    List<Rel> nodes = new ArrayList<>();
    forEachReached(top, nodes::add);
    return MergedBlocks.joinedSets(nodes).size() > 1
        && Lists.filter(nodes, rel -> rel.inputs().isEmpty()).size() >= FEWEST_TABLES;
  }
}

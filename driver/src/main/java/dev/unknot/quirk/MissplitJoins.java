package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * MariaDB may compute a grouped table once for each outer row ("split materialization"), and then
 * lose rows. It does so only for keys that are plain columns, so these are hidden: those that rules
 * have made for groups over a join, as several levels go wrong; those that are joined null-safely,
 * of which it loses the group of NULL; and all in a join that has an IN or EXISTS merged into it.
 *
 * <p>Evidence: {@code grouped-join-under-in}, {@code null-safe-join-to-groups}, {@code
 * groups-in-a-joined-list}, {@code groups-between-two-lists}.
 */
final class MissplitJoins extends Quirk {
  static final Quirk QUIRK = new MissplitJoins();

  private MissplitJoins() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    Set<Column> misread = new HashSet<>();
    for (Rel tree : finished.trees()) {
      Rels.forEach(tree, rel -> addNullSafeKeys(rel, misread));
      for (int known = 0; known != misread.size(); ) {
        known = misread.size();
        Rels.forEach(tree, rel -> followAliases(rel, misread));
      }
    }
    for (Rel tree : finished.trees()) {
      Rels.forEach(tree, rel -> addKeysBesideSets(rel, finished, misread));
    }
    return transform(
        finished,
        rel ->
            maySplit(rel)
                ? ComputedKeys.of(
                    rel,
                    key -> misread.contains(key) || (context.isMadeByRules(key) && readsJoin(rel)),
                    context)
                : rel);
  }

  private static void addNullSafeKeys(Rel rel, Set<Column> keys) {
    for (Expr test : Exprs.conjuncts(rel.expressions())) {
      if (Exprs.is(test, Op.Kind.SAME)) {
        test.free().forEach(keys::add);
      }
    }
  }

  private static void addKeysBesideSets(Rel top, Plan plan, Set<Column> keys) {
    List<Rel> merged = MergedBlocks.from(top);
    if (MergedBlocks.haveSemiJoin(merged)) {
      Set<Cte> seen = new HashSet<>();
      merged.forEach(table -> addKeys(table, plan, seen, keys));
    }
  }

  private static void addKeys(Rel table, Plan plan, Set<Cte> seen, Set<Column> keys) {
    if (maySplit(table)) {
      Columns.readBy(table.expressions()).forEach(keys::add);
    } else if (table instanceof CteScan scan && !scan.cte().isRecursive() && seen.add(scan.cte())) {
      MergedBlocks.from(Objects.requireNonNull(plan.bodies().get(scan.cte())))
          .forEach(rel -> addKeys(rel, plan, seen, keys));
    } else if (table instanceof Fence || table instanceof Order) {
      MergedBlocks.from(table.input()).forEach(rel -> addKeys(rel, plan, seen, keys));
    }
  }

  /** Adds the columns that those in the set stand for. */
  private static void followAliases(Rel rel, Set<Column> columns) {
    if (rel instanceof Project || rel instanceof Aggregate) {
      for (Item item : Item.zip(rel.defined(), rel.expressions())) {
        if (columns.contains(item.column()) && item.value() instanceof Column source) {
          columns.add(source);
        }
      }
    }
  }

  /** Only a derived table is split, and none has an outer reference. */
  private static boolean maySplit(Rel rel) {
    return rel.free().isEmpty()
        && (rel instanceof Window
            || (rel instanceof Aggregate groups
                && groups.isPlainlyGrouped()
                && !groups.calls().isEmpty()));
  }

  private static boolean readsJoin(Rel rel) {
    List<Rel> leaves = Region.of(rel.input()).leaves();
    return leaves.size() != 1
        || !(leaves.get(0) instanceof Scan)
        || Rels.contains(rel, Rels::hasSubquery);
  }
}

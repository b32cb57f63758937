package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.rule.Existence;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * MariaDB computes a grouped join in a derived table once for each outer row ("split
 * materialization"), and with several levels of them loses rows. It does so only for keys that are
 * plain columns, so those that the rules have made, or that a subquery filters, are hidden. So are
 * those that are joined null-safely, of which it loses the group of NULL, and those that are looked
 * for in a join's rows, which it reads from the wrong place.
 *
 * <p>Evidence: {@code grouped-join-under-in}, {@code null-safe-join-to-groups}, {@code
 * groups-in-a-joined-list}.
 */
final class MissplitJoins extends Quirk {
  static final Quirk QUIRK = new MissplitJoins();

  private MissplitJoins() {
    super(Versions.all(Product.MARIADB));
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return finished == original
        ? finished
        : finished.map(tree -> guarded(withoutMisreadKeys(tree, context), context));
  }

  private static Rel withoutMisreadKeys(Rel tree, Context context) {
    Set<Column> misread = new HashSet<>();
    Set<Column> listed = new HashSet<>();
    Rels.forEach(
        tree,
        rel -> {
          for (Expr test : Exprs.conjuncts(rel.expressions())) {
            if (Exprs.is(test, Op.Kind.SAME)) {
              test.free().forEach(misread::add);
            } else if (test instanceof Subquery set && isJoinedList(set, rel)) {
              set.free().forEach(listed::add);
            }
          }
        });
    for (int known = 0; known != misread.size() + listed.size(); ) {
      known = misread.size() + listed.size();
      Rels.forEach(
          tree,
          rel -> {
            followAliases(rel, misread);
            followAliases(rel, listed);
            followEqualities(rel, listed);
          });
    }
    misread.addAll(listed);
    return Rels.transform(
        tree, rel -> maySplit(rel) ? ComputedKeys.of(rel, misread::contains, context) : rel);
  }

  /** Whether it may become a stored list, made from several tables, that drives the join. */
  private static boolean isJoinedList(Subquery set, Rel host) {
    return (host instanceof Filter || host instanceof Join)
        && (set.kind() == SubqueryKind.EXISTS || Existence.isIn(set))
        && Rels.contains(
            set.plan(),
            rel ->
                rel instanceof Join
                    || rel instanceof CteScan
                    || Rels.hasSubquery(rel)
                    || (rel instanceof Scan scan && scan.source().view() != null));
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

  private static void followEqualities(Rel rel, Set<Column> columns) {
    if (rel instanceof Filter || (rel instanceof Join join && join.isInner())) {
      for (Expr test : Exprs.conjuncts(rel.expressions())) {
        if (Exprs.isEquality(test) && Lists.any(test.operands(), columns::contains)) {
          test.free().forEach(columns::add);
        }
      }
    }
  }

  private static boolean maySplit(Rel rel) {
    return rel instanceof Window
        || (rel instanceof Aggregate groups
            && groups.isPlainlyGrouped()
            && !groups.calls().isEmpty());
  }

  private static Rel guarded(Rel tree, Context context) {
    Set<Column> semiJoined = new HashSet<>();
    Rels.forEach(
        tree,
        rel -> {
          if (rel instanceof Filter) {
            Exprs.subqueries(rel.expressions()).stream()
                .filter(nested -> nested.kind() != SubqueryKind.SCALAR)
                .flatMap(nested -> Lists.map(nested.free(), Region.of(rel)::resolve).stream())
                .forEach(value -> value.free().forEach(semiJoined::add));
          }
        });
    return Rels.transform(
        tree,
        rel -> {
          if (!isAtRisk(rel)) {
            return rel;
          }
          boolean all = rel instanceof Aggregate && Lists.any(rel.defined(), semiJoined::contains);
          return ComputedKeys.of(rel, key -> all || context.isMadeByRules(key), context);
        });
  }

  private static boolean isAtRisk(Rel rel) {
    if (!maySplit(rel)) {
      return false;
    }
    List<Rel> leaves = Region.of(rel.input()).leaves();
    return leaves.size() != 1
        || !(leaves.get(0) instanceof Scan)
        || Rels.contains(rel, Rels::hasSubquery);
  }
}

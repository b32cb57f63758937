package dev.unknot.rule;

import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A block's tables, sorted into a parent and the groups of tables that can multiply its rows.
 *
 * @param parent the tables that some columns come from, and those that match them once at most
 * @param children groups that are tied to the parent and not to each other. The conditions of each
 *     read the parent's row
 */
public record Children(Tables parent, List<Tables> children) {
  /** Null if there is no child, or the parent cannot be had without one. */
  public static @Nullable Children of(Tables tables, Columns parents, Context context) {
    List<Tables> children = new ArrayList<>();
    Tables parent = tables;
    for (List<Rel> group : groups(tables, parents)) {
      Columns own = Tables.columnsOf(group);
      Tables child =
          new Tables(
              Lists.filter(tables.inner(), group::contains),
              Lists.filter(tables.outer(), outer -> group.contains(outer.rel())),
              Lists.filter(tables.conjuncts(), test -> test.free().intersects(own)),
              Map.of());
      Tables rest =
          parent.withConjuncts(
              Lists.filter(parent.conjuncts(), test -> !test.free().intersects(own)));
      for (Rel table : group) {
        rest = rest.without(table);
      }
      if (!context.keys().atMostOneRow(child.build()) && !rest.tested().intersects(own)) {
        children.add(child);
        parent = rest;
      }
    }
    // No condition ties a table of which no column is read, so its own may read another child.
    boolean entangled =
        Lists.any(
            children,
            child ->
                Lists.any(
                    children,
                    other -> other != child && child.tested().intersects(other.columns())));
    return children.isEmpty() || entangled || parent.inner().isEmpty()
        ? null
        : new Children(parent, children);
  }

  /** The tables that have none of the columns, grouped by the conditions between them. */
  private static List<List<Rel>> groups(Tables tables, Columns parents) {
    List<List<Rel>> groups = new ArrayList<>();
    for (Rel table : Lists.filter(tables.all(), each -> !each.columns().intersects(parents))) {
      groups.add(List.of(table));
    }
    List<Columns> ties =
        Lists.concat(
            Lists.map(tables.conjuncts(), Expr::free),
            Lists.map(tables.outer(), outer -> outer.reads().plus(outer.rel().columns())));
    for (Columns tie : ties) {
      List<List<Rel>> tied = Lists.filter(groups, group -> Tables.columnsOf(group).intersects(tie));
      if (tied.size() > 1) {
        groups.removeAll(tied);
        groups.add(tied.stream().flatMap(List::stream).toList());
      }
    }
    return groups;
  }
}

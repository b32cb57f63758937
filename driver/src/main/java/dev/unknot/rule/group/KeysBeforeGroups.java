package dev.unknot.rule.group;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test above a grouping or a window may ask for a row that an index finds. Then only the groups
 * or partitions with such a row need be computed. The test stays.
 *
 * <pre>
 * (T grouped by g) having MAX(x) &gt; 5  =&gt;  the same of T where g IN (g of T where x &gt; 5)
 * (T with a window by g) where id = 5  =&gt;  the same of T where g IN (g of T where id = 5)
 * </pre>
 */
public final class KeysBeforeGroups extends NodeRule {
  public KeysBeforeGroups() {
    super("keys-before-groups", "groups", Stance.CAUTIOUS, Trigger.of("having"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Context context = place.context();
    Tables tables = node.free().isEmpty() ? Tables.at(place) : null;
    if (tables == null) {
      return List.of();
    }
    for (Rel table : tables.inner()) {
      Rel fewer =
          table instanceof Window window
              ? ofPartitions(window, tables, context)
              : table instanceof Aggregate groups && groups.isPlainlyGrouped()
                  ? ofGroups(groups, tables.conjuncts(), context)
                  : null;
      if (fewer != null) {
        Proofs.requireMovable(node, place);
        Proofs.requireRepeatable(table, context);
        List<Rel> inner =
            Lists.map(tables.inner(), each -> each == table ? table.withInput(fewer) : each);
        return List.of(new Equivalent("keys-first", tables.withInner(inner).build(place.needed())));
      }
    }
    return List.of();
  }

  private static @Nullable Rel ofPartitions(Window window, Tables tables, Context context) {
    Rel rows = window.input();
    List<Expr> keys = window.sharedPartition();
    Tables inside = Tables.of(rows);
    List<Rel> sources = Lists.concat(List.of(rows), List.<Rel>copyOf(tables.scans()));
    List<Expr> tests =
        Lists.filter(
            tables.conjuncts(),
            test ->
                Tables.columnsOf(sources).covers(test.free())
                    && !test.hasSubquery()
                    && !Place.isRandom(test));
    // A test of the keys moves below the window by itself.
    Columns others = rows.columns().minus(Columns.readBy(keys));
    boolean searches =
        Lists.any(
            tests,
            test ->
                Proofs.searchesIndex(
                    test,
                    value ->
                        others.contains(value)
                            && Proofs.isIndexed(inside.resolve(value), inside.inner())));
    return searches ? withKeysOf(rows, keys, List.of(Region.build(sources, tests)), context) : null;
  }

  private static @Nullable Rel ofGroups(Aggregate groups, List<Expr> tests, Context context) {
    Rel rows = groups.input();
    Tables inside = Tables.of(rows);
    List<Rel> matches = new ArrayList<>();
    for (Expr test : tests) {
      Expr wanted = Witness.of(test, Item.definitions(groups.calls()), context);
      if (wanted != null && Proofs.searchesIndex(inside.resolve(wanted), inside.narrowed().all())) {
        matches.add(Filter.of(rows, wanted));
      }
    }
    return matches.isEmpty()
        ? null
        : withKeysOf(rows, Item.values(groups.keys()), matches, context);
  }

  /** The rows that share one of their keys with a row of each plan; null if no key will do. */
  private static @Nullable Rel withKeysOf(
      Rel rows, List<Expr> keys, List<Rel> matches, Context context) {
    Tables inside = Tables.of(rows);
    Expr key =
        keys.stream()
            .filter(each -> Proofs.isIndexed(inside.resolve(each), inside.inner()))
            .filter(
                each ->
                    context.types().comparesLike(each, each)
                        && !context.types().isMisreadInLists(each))
            .findFirst()
            .orElse(null);
    if (key == null) {
      return null;
    }
    Expr found =
        Exprs.and(
            Lists.map(
                matches,
                match ->
                    Subquery.in(
                        List.of(key),
                        context.copy(new Project(match, List.of(context.item(key)))))));
    boolean nullable = !context.nulls().neverNull(rows).contains(key);
    return Filter.of(rows, nullable ? Exprs.or(List.of(found, Exprs.isNull(key))) : found);
  }
}

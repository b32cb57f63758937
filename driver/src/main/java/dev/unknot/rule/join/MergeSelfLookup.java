package dev.unknot.rule.join;

import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.rule.Existence;
import dev.unknot.rule.Lookup;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A subquery that finds the outer row again by its key can read that row instead.
 *
 * <pre>
 * T where key IN (key of T join S where p)  =&gt;  T where EXISTS (S where p), or T join S where p
 * </pre>
 */
public final class MergeSelfLookup extends NodeRule {
  public MergeSelfLookup() {
    super("merge-self-lookup", "self-lookup", Stance.BOLD, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Tables tables = Tables.at(place);
    Context context = place.context();
    for (Expr test : tables == null ? List.<Expr>of() : tables.conjuncts()) {
      Tables rest = merged(test, Objects.requireNonNull(tables).scans(), context);
      if (rest != null) {
        Proofs.requireMovable(node, place);
        return offers(tables.without(test), rest, place);
      }
    }
    return List.of();
  }

  /** The subquery's tables without the one that repeats an outer table; null if none does. */
  private static @Nullable Tables merged(Expr test, List<Scan> outside, Context context) {
    Rel witnesses = Existence.witnesses(test, context);
    Tables inside = witnesses == null ? null : Tables.of(witnesses);
    for (Scan scan : inside == null ? List.<Scan>of() : inside.scans()) {
      Lookup same =
          Lookup.ofSameRow(scan, outside, Objects.requireNonNull(inside).conjuncts(), context);
      if (same != null) {
        return same.unjoined(inside.without(scan), outside, context).replacing(same.known());
      }
    }
    return null;
  }

  private static List<Equivalent> offers(Tables outside, Tables rest, Place place) {
    Context context = place.context();
    List<Equivalent> offers = new ArrayList<>();
    boolean joins =
        Lists.all(rest.all(), table -> table.free().isEmpty())
            && (place.ignoresDuplicates() || context.keys().atMostOneRow(rest.build()));
    if (joins) {
      Tables joined =
          outside
              .withInner(Lists.concat(outside.inner(), rest.inner()))
              .withOuter(Lists.concat(outside.outer(), rest.outer()))
              .and(rest.conjuncts());
      offers.add(new Equivalent("join", joined.build(place.needed())));
    }
    if (rest.size() > 0) {
      Columns own = rest.columns();
      Tables tested =
          outside
              .and(Lists.filter(rest.conjuncts(), each -> !each.free().intersects(own)))
              .and(
                  List.of(
                      Existence.of(
                          rest.withConjuncts(
                                  Lists.filter(
                                      rest.conjuncts(), each -> each.free().intersects(own)))
                              .build(),
                          context)));
      offers.add(new Equivalent("exists", tested.build(place.needed())));
    }
    return offers;
  }
}

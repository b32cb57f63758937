package dev.unknot.rule.tidy;

import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.rule.Lookup;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops the joins that change nothing.
 *
 * <pre>
 * A left join B, B unread        =&gt;  A   if B matches once at most, or duplicates do not matter
 * A join B on a foreign key      =&gt;  A where the key is not NULL, if only B's key is read
 * A join A on a key of its own   =&gt;  A where the key is not NULL
 * </pre>
 */
public final class DropJoins extends NodeRule {
  public DropJoins() {
    super("drop-joins", "join", Stance.SURE, Trigger.of("join"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Tables written = Tables.at(place);
    if (written == null || written.size() < 2) {
      return List.of();
    }
    Tables tables = written;
    for (Tables fewer = withoutOne(tables, place);
        fewer != null;
        fewer = withoutOne(fewer, place)) {
      tables = fewer;
    }
    return tables == written
        ? List.of()
        : List.of(new Equivalent("dropped", tables.build(place.needed())));
  }

  private static @Nullable Tables withoutOne(Tables tables, Place place) {
    Context context = place.context();
    for (Tables.Outer outer : tables.outer()) {
      Tables rest = tables.without(outer.rel());
      if (!isRead(outer.rel(), rest, place)
          && (place.ignoresDuplicates() || context.keys().atMostOneRow(outer.matches()))
          && Proofs.isDispensable(outer.matches(), context)) {
        return rest;
      }
      Lookup same =
          outer.rel() instanceof Scan scan
              ? Lookup.ofSameRow(scan, tables.scans(), outer.on(), context)
              : null;
      if (same != null
          && same.equalities().containsAll(outer.on())
          && same.unjoined(rest, tables.scans(), context).conjuncts().equals(rest.conjuncts())) {
        return rest.replacing(same.known());
      }
    }
    // An inner join may be what keeps a row from a condition that would fail.
    if (Lists.any(tables.conjuncts(), context.failures()::canFail)) {
      return null;
    }
    List<Scan> scans = tables.scans();
    for (int i = scans.size() - 1; i >= 0; i--) {
      Scan scan = scans.get(i);
      Lookup lookup = Lookup.ofSameRow(scan, scans, tables.conjuncts(), context);
      lookup = lookup == null ? Lookup.ofParent(scan, scans, tables.conjuncts(), context) : lookup;
      if (lookup != null) {
        Tables rest =
            lookup.unjoined(tables.without(scan), scans, context).replacing(lookup.known());
        if (!isRead(scan, rest, place)) {
          return rest;
        }
      }
    }
    return null;
  }

  private static boolean isRead(Rel table, Tables rest, Place place) {
    return rest.tested().plus(rest.behind(place.needed())).intersects(table.columns());
  }
}

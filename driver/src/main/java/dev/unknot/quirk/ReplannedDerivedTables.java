package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Declined;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * H2 prints each derived table and parses that again, so each level of them multiplies the time
 * that preparing takes. A form that nests too many is refused.
 */
public final class ReplannedDerivedTables extends Quirk {
  public static final Quirk QUIRK = new ReplannedDerivedTables();

  private static final int MAX_DEPTH = 7;

  private ReplannedDerivedTables() {
    super(Versions.all(Product.H2));
  }

  /** Refuses the plan, given which of its parts are written as derived tables or CTEs. */
  public static void check(Plan plan, List<Rel> derived, Context context) {
    if (!context.has(QUIRK)) {
      return;
    }
    Set<Rel> nested = Collections.newSetFromMap(new IdentityHashMap<>());
    nested.addAll(derived);
    if (new Nesting(plan, nested, new IdentityHashMap<>()).depth(plan.root()) > MAX_DEPTH) {
      throw new Declined(
          "the rewrite would nest more than "
              + MAX_DEPTH
              + " derived tables, which takes too long to prepare");
    }
  }

  private record Nesting(Plan plan, Set<Rel> derived, Map<Rel, Integer> depths) {
    private int depth(Rel rel) {
      Integer known = depths.get(rel);
      if (known != null) {
        return known;
      }
      int depth = 0;
      boolean readsCte = rel instanceof CteScan scan && !scan.cte().isRecursive();
      for (Rel child :
          readsCte
              ? List.of(Objects.requireNonNull(plan.bodies().get(((CteScan) rel).cte())))
              : rel.children()) {
        depth = Math.max(depth, depth(child));
      }
      depth += derived.contains(rel) ? 1 : 0;
      depths.put(rel, depth);
      return depth;
    }
  }
}

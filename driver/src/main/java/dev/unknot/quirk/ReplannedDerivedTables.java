package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Join;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.sql.Declined;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * H2 prints each derived table and parses that again, so each level of them multiplies the time
 * that preparing takes. A form that nests too many is refused.
 */
public final class ReplannedDerivedTables extends Quirk {
  public static final Quirk QUIRK = new ReplannedDerivedTables();

  private static final int MAX_DEPTH = 7;

  /** From this depth on joins count too, half as much, since each order of them is planned anew. */
  private static final int DEEP = 5;

  private static final int MAX_DEEP_WEIGHT = 19;

  private ReplannedDerivedTables() {
    super(Product.H2);
  }

  /** Refuses the plan, given which of its parts are written as derived tables or CTEs. */
  public static void check(Plan plan, List<Rel> derived, Context context) {
    if (!context.has(QUIRK)) {
      return;
    }
    Set<Rel> nested = Collections.newSetFromMap(new IdentityHashMap<>());
    nested.addAll(derived);
    int depth = new Nesting(plan, nested::contains, new IdentityHashMap<>()).depth(plan.root());
    int joins =
        new Nesting(plan, Join.class::isInstance, new IdentityHashMap<>()).depth(plan.root());
    if (depth > MAX_DEPTH || (depth >= DEEP && 2 * depth + joins > MAX_DEEP_WEIGHT)) {
      throw new Declined(
          "the rewrite would nest so many derived tables that it takes too long to prepare");
    }
  }

  /** The most nodes of some kind on a path from the root. */
  private record Nesting(Plan plan, Predicate<Rel> counts, Map<Rel, Integer> depths) {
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
      depth += counts.test(rel) ? 1 : 0;
      depths.put(rel, depth);
      return depth;
    }
  }
}

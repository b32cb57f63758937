package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * H2 leaves a table out of a statement's snapshot if only a subquery within a derived table names
 * it, and would see other transactions commit while it reads it. So the top of the statement names
 * it too.
 */
public final class PartialSnapshots extends Quirk {
  public static final Quirk QUIRK = new PartialSnapshots();

  private PartialSnapshots() {
    super(Product.H2);
  }

  /** Conditions that are always true and cost nothing, and name such tables. */
  public static List<String> anchors(Rel root, List<Rel> derived, Context context) {
    if (!context.has(QUIRK)) {
      return List.of();
    }
    Hidden hidden = new Hidden(new LinkedHashMap<>(), new HashSet<>());
    derived.forEach(hidden::addFromSubqueries);
    hidden.removeJoined(root);
    return Lists.map(
        hidden.tables.values(), table -> "NOT EXISTS (SELECT 1 FROM " + table + " WHERE FALSE)");
  }

  /** The spelling of each table, by its identity. */
  private record Hidden(Map<String, String> tables, Set<Cte> visited) {
    void addFromSubqueries(Rel rel) {
      rel.inputs().forEach(this::addFromSubqueries);
      for (Subquery subquery : Exprs.subqueries(rel.expressions())) {
        Rels.forEach(subquery.plan(), this::add);
      }
    }

    void add(Rel rel) {
      if (rel instanceof Scan scan) {
        tables.put(scan.table().identity(), scan.source().name().spelling());
      } else if (rel instanceof CteScan scan && visited.add(scan.cte())) {
        Rels.forEach(scan.cte().definition(), this::add);
      }
    }

    void removeJoined(Rel rel) {
      if (rel instanceof Scan scan) {
        tables.remove(scan.table().identity());
      }
      rel.inputs().forEach(this::removeJoined);
    }
  }
}

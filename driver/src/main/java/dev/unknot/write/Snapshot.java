package dev.unknot.write;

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
 * The tables that a statement names only in subqueries within derived tables. H2 leaves those out
 * of the statement's snapshot, and would see other transactions commit while it reads them.
 */
final class Snapshot {
  private final Map<String, String> hidden = new LinkedHashMap<>();
  private final Set<Cte> visited = new HashSet<>();

  /** Notes a plan that is written as a derived table or a CTE. */
  void nested(Rel rel) {
    rel.inputs().forEach(this::nested);
    for (Subquery subquery : Exprs.subqueries(rel.expressions())) {
      Rels.forEach(subquery.plan(), this::hide);
    }
  }

  private void hide(Rel rel) {
    if (rel instanceof Scan scan) {
      hidden.put(scan.table().identity(), scan.source().name().spelling());
    } else if (rel instanceof CteScan scan && visited.add(scan.cte())) {
      Rels.forEach(scan.cte().definition(), this::hide);
    }
  }

  /** Conditions that are always true and cost nothing, and name those tables at the top. */
  List<String> anchors(Rel root) {
    Map<String, String> missing = new LinkedHashMap<>(hidden);
    removeJoined(root, missing);
    return Lists.map(
        missing.values(), table -> "NOT EXISTS (SELECT 1 FROM " + table + " WHERE FALSE)");
  }

  private static void removeJoined(Rel rel, Map<String, String> tables) {
    if (rel instanceof Scan scan) {
      tables.remove(scan.table().identity());
    }
    rel.inputs().forEach(input -> removeJoined(input, tables));
  }
}

package dev.unknot.rule;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Window;

/**
 * Keeps a database from moving a filter below a window that the rules have made. It does that with
 * any filter on a partition's key, even one that tells 'b' from 'B' and so cuts a partition in two.
 * It does so only for keys that are plain columns.
 */
public final class PreventPushdown {
  private PreventPushdown() {}

  public static Plan apply(Plan plan, Pass pass) {
    Context context = pass.context();
    // SQLite looks at the collation itself, and would lose it in a function.
    if (!context.has(Strategy.MERGES_DERIVED_TABLES)
        || context.has(Meaning.AFFINITY)
        || pass.rules().isEmpty()) {
      return plan;
    }
    return plan.map(
        tree ->
            Rels.transform(
                tree,
                rel ->
                    rel instanceof Window && Lists.any(rel.defined(), context::isMadeByRules)
                        ? ComputedKeys.of(
                            rel, key -> !context.types().isIdentity(key.type()), context)
                        : rel));
  }
}

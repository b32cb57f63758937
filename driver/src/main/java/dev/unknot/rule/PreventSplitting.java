package dev.unknot.rule;

import dev.unknot.dialect.Trait;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Window;
import java.util.List;

/**
 * Keeps a database from taking apart the grouped joins that the rules have made. MariaDB computes
 * such a table once for each outer row ("split materialization"), and with several levels of them
 * loses rows. It does so only for keys that are plain columns.
 */
public final class PreventSplitting {
  private PreventSplitting() {}

  public static Plan apply(Plan plan, Pass pass) {
    Context context = pass.context();
    return context.has(Trait.MISSPLITS_JOINS) && !pass.rules().isEmpty()
        ? plan.map(
            tree ->
                Rels.transform(tree, rel -> isAtRisk(rel) ? withComputedKeys(rel, context) : rel))
        : plan;
  }

  private static boolean isAtRisk(Rel rel) {
    if (!(rel instanceof Window)
        && !(rel instanceof Aggregate aggregate
            && aggregate.isPlainlyGrouped()
            && !aggregate.calls().isEmpty())) {
      return false;
    }
    List<Rel> leaves = Region.of(rel.input()).leaves();
    return leaves.size() != 1
        || !(leaves.get(0) instanceof Scan)
        || Rels.contains(rel, Rels::hasSubquery);
  }

  private static Rel withComputedKeys(Rel rel, Context context) {
    return rel.mapExpressions(
        value ->
            rel instanceof Window
                ? Exprs.mapOperands(
                    value,
                    operand ->
                        Window.partition(value).contains(operand)
                            ? computed(operand, context)
                            : operand)
                : computed(value, context));
  }

  private static Expr computed(Expr key, Context context) {
    return key instanceof Column column && context.isMadeByRules(column)
        ? context.call("COALESCE", key, key)
        : key;
  }
}

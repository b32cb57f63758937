package dev.unknot.rule.filter;

import dev.unknot.catalog.SqlType;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Constraints;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PlanRule;
import dev.unknot.rule.Rule;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes conditions that are true of every row that reaches them. */
public final class PruneFilters {
  public static final String NAME = "prune-filters";
  public static final Rule RULE = new PlanRule(List.of(NAME), Trigger.NESTING, PruneFilters::apply);

  private PruneFilters() {}

  private static Plan apply(Plan plan, Pass pass) {
    if (!pass.allows(NAME)) {
      return plan;
    }
    Constraints.Deriver constraints = new Constraints.Deriver(pass.context().types());
    return plan.map(
        tree ->
            Rels.transform(
                tree,
                rel ->
                    rel instanceof Filter ? prune(rel, constraints.of(rel.input()), pass) : rel));
  }

  private static Rel prune(Rel filter, Constraints known, Pass pass) {
    Context context = pass.context();
    if (context.failures().canFail(filter)) {
      // A redundant condition may be what keeps a row from one that would fail.
      return filter;
    }
    Columns present = context.nulls().neverNull(filter.input());
    Set<List<Expr>> seen = new HashSet<>();
    List<Expr> kept =
        Lists.filter(
            filter.expressions(),
            conjunct ->
                conjunct.hasSubquery()
                    || !(known.implies(conjunct)
                        || isNeverNull(conjunct, present)
                        || !seen.add(known.canonical(conjunct))));
    if (kept.size() == filter.expressions().size()) {
      return filter;
    }
    pass.applied(NAME);
    return Filter.of(filter.input(), kept);
  }

  private static boolean isNeverNull(Expr condition, Columns present) {
    return Exprs.is(condition, Op.Kind.IS_NOT_NULL)
        && condition.operands().get(0) instanceof Column column
        && column.type().family() != SqlType.Family.UNKNOWN
        && present.contains(column);
  }
}

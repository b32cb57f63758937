package dev.unknot.rule.combine;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Use;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PlanRule;
import dev.unknot.rule.Rule;
import dev.unknot.rule.Trigger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Computes uncorrelated, ungrouped aggregates over the same input in one pass. After Spark's
 * MergeSubplans.
 *
 * <p>Where a CTE is computed once, the merged row becomes one and each aggregate, wherever it
 * stands, reads it. Elsewhere {@link JoinMergedRow} joins the row in.
 */
public final class CombineSubqueries {
  public static final String NAME = "combine-subqueries";
  public static final Rule RULE =
      new PlanRule(List.of(NAME, GroupByFilters.NAME), Trigger.NESTING, CombineSubqueries::apply);

  private final Pass pass;
  private final Context context;
  private final Map<Integer, List<Candidate>> byHeight = new TreeMap<>();
  private final Map<Rel, Integer> heights = new IdentityHashMap<>();
  private final Set<Rel> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Rel, Supplier<Rel>> replacements = new IdentityHashMap<>();

  private CombineSubqueries(Pass pass) {
    this.pass = pass;
    this.context = pass.context();
  }

  private static Plan apply(Plan plan, Pass pass) {
    if (!pass.allows(NAME)) {
      return plan;
    } else if (!pass.context().has(Strategy.SHARES_CTES)) {
      return plan.map(
          root -> new JoinMergedRow(pass, root).apply(root),
          body -> new JoinMergedRow(pass, null).apply(body));
    }
    return new CombineSubqueries(pass).share(plan);
  }

  private Plan share(Plan plan) {
    plan.bodies()
        .forEach(
            (cte, body) -> {
              if (!cte.isRecursive()) {
                collect(body, false, false, false);
              }
            });
    collect(plan.root(), false, false, true);
    Plan extended = plan;
    for (List<Candidate> candidates : byHeight.values()) {
      for (Merger.Group group : Merger.merge(candidates, pass)) {
        Cte cte = context.cte("merged", "MATERIALIZED", false, group.plan());
        extended = extended.withCte(cte, group.plan());
        group
            .members()
            .forEach(member -> replacements.put(member, () -> reader(member, group, cte)));
      }
    }
    return replacements.isEmpty() ? plan : extended.map(this::replace);
  }

  private Rel reader(Aggregate member, Merger.Group group, Cte cte) {
    // Only its own columns, or n readers would make n times n.
    List<Column> sources =
        Lists.map(member.output(), column -> Objects.requireNonNull(group.columns().get(column)));
    List<Column> distinct = List.copyOf(Columns.of(sources));
    CteScan scan = new CteScan(cte, distinct, Lists.map(distinct, context::twin));
    List<Column> read = Lists.map(sources, source -> scan.output().get(distinct.indexOf(source)));
    return new Project(scan, Item.zip(member.output(), read));
  }

  private Rel replace(Rel rel) {
    Supplier<Rel> reader = replacements.get(rel);
    return reader == null ? rel.mapChildren(this::replace) : reader.get();
  }

  private void collect(Rel rel, boolean lazy, boolean certain, boolean root) {
    if (rel instanceof Aggregate aggregate
        && seen.add(rel)
        && Candidate.qualifies(aggregate, certain, pass)) {
      // Members of one height cannot contain each other, so no merged row reads itself.
      byHeight
          .computeIfAbsent(height(rel), unseen -> new ArrayList<>())
          .add(new Candidate(aggregate, lazy));
    }
    for (Rel input : rel.inputs()) {
      collect(input, lazy, certain && !(rel instanceof Aggregate), false);
    }
    for (Use use : Use.in(rel.expressions(), false)) {
      collect(
          use.subquery().plan(),
          lazy || use.lazy(),
          root && Candidate.isCertain(use, rel, context),
          false);
    }
  }

  /** How many ungrouped aggregates are nested in a plan, through CTEs too. */
  private int height(Rel rel) {
    Integer known = heights.get(rel);
    if (known != null) {
      return known;
    }
    int height = 0;
    for (Rel child :
        rel instanceof CteScan scan ? List.of(scan.cte().definition()) : rel.children()) {
      height = Math.max(height, height(child));
    }
    height += rel instanceof Aggregate aggregate && aggregate.isUngrouped() ? 1 : 0;
    heights.put(rel, height);
    return height;
  }
}

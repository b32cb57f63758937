package dev.unknot.rule.combine;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.cost.Costs;
import dev.unknot.rule.Pass;
import dev.unknot.rule.RuleName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Decides which candidates to merge, and in which form. */
final class Merger {
  /** A member that costs less than this share of the dearest is answered by an index. */
  private static final double CHEAP = 0.2;

  /**
   * A one-row plan that replaces some aggregates.
   *
   * @param columns for each output of a member, the column of the plan that holds it
   */
  record Group(List<Aggregate> members, Rel plan, Map<Column, Column> columns) {}

  private Merger() {}

  static List<Group> merge(List<Candidate> candidates, Pass pass) {
    List<Group> groups = new ArrayList<>();
    if (candidates.size() < 2) {
      return groups;
    }
    Costs costs = pass.costs();
    for (Family<Candidate> whole : Family.of(candidates, Candidate::aggregate, pass)) {
      double dearest =
          Collections.max(Lists.map(whole.keys(), member -> costs.of(member.aggregate()).cost()));
      Family<Candidate> family =
          whole.only(
              member -> pass.isForced() || costs.of(member.aggregate()).cost() >= CHEAP * dearest);
      if (family.keys().size() < 2) {
        continue;
      }
      Family.Merged merged = family.merge();
      boolean mergesItself = pass.context().has(Strategy.MERGES_ALIKE_SUBQUERIES);
      Rel regrouped = GroupByFilters.apply(merged.aggregate(), pass);
      double apart = 0;
      for (Candidate member : mergesItself ? family.keysOfUnlikeMembers() : family.keys()) {
        apart += (mergesItself ? 1 : member.share()) * costs.of(member.aggregate()).cost();
      }
      // One scan less is a sure gain, so a smaller margin will do than for a guess at a join.
      if (pass.pays(costs.of(regrouped).cost() * 0.8, apart)) {
        pass.applied(RuleName.COMBINE_SUBQUERIES);
        if (regrouped != merged.aggregate()) {
          pass.applied(RuleName.GROUP_BY_FILTERS);
        }
        groups.add(
            new Group(Lists.map(family.keys(), Candidate::aggregate), regrouped, merged.columns()));
      } else {
        pass.note(
            "indexes answer the aggregates, or few rows reach them, so merging would not pay");
      }
    }
    return groups;
  }
}

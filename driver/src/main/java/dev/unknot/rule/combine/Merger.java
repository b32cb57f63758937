package dev.unknot.rule.combine;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.rule.Offer;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Offers to merge each family of candidates, whole or without the members that an index answers.
 */
final class Merger {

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
    for (Family<Candidate> whole : Family.of(candidates, Candidate::aggregate, pass)) {
      Group group = whole.keys().size() < 2 ? null : choose(whole, pass);
      if (group != null) {
        groups.add(group);
      }
    }
    return groups;
  }

  private static @Nullable Group choose(Family<Candidate> whole, Pass pass) {
    List<Rel> slow = pass.slowest(Lists.map(whole.keys(), Candidate::aggregate));
    Family<Candidate> some = whole.only(member -> slow.contains(member.aggregate()));
    List<Offer<Group>> offers =
        new ArrayList<>(List.of(offer("one-pass", Stance.BOLD, whole, whole, pass)));
    if (slow.size() > 1 && slow.size() < whole.keys().size()) {
      offers.add(offer("one-pass-for-the-slow", Stance.CAUTIOUS, some, whole, pass));
    }
    boolean mergesItself = pass.context().has(Strategy.MERGES_ALIKE_SUBQUERIES);
    List<Candidate> apart = mergesItself ? whole.keysOfUnlikeMembers() : whole.keys();
    return pass.choose("aggregates", scans(List.of(), apart), () -> offers);
  }

  private static Offer<Group> offer(
      String variant, Stance stance, Family<Candidate> family, Family<Candidate> whole, Pass pass) {
    Pass record = pass.fork();
    record.applied(CombineSubqueries.NAME);
    Family.Merged merged = family.merge();
    Rel plan = GroupByFilters.apply(merged.aggregate(), record);
    Set<Candidate> members = new HashSet<>(family.keys());
    List<Candidate> others = Lists.filter(whole.keys(), member -> !members.contains(member));
    Group group = new Group(Lists.map(family.keys(), Candidate::aggregate), plan, merged.columns());
    return new Offer<>(variant, stance, group, scans(List.of(plan), others), record);
  }

  private static Work scans(List<Rel> merged, List<Candidate> apart) {
    return new Work.Scans(
        Lists.concat(merged, Lists.map(apart, Candidate::aggregate)),
        Lists.map(Lists.filter(apart, Candidate::lazy), Candidate::aggregate));
  }
}

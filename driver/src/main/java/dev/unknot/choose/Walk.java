package dev.unknot.choose;

import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Offer;
import dev.unknot.rule.Pass;
import dev.unknot.rule.Place;
import dev.unknot.rule.Work;
import dev.unknot.sql.Declined;
import java.util.List;

/** Shows each node of a plan to some rules, children first, and puts their offers to a pass. */
final class Walk {
  private final List<NodeRule> rules;
  private final Pass pass;

  private Walk(List<NodeRule> rules, Pass pass) {
    this.rules = rules;
    this.pass = pass;
  }

  static Plan apply(List<NodeRule> rules, Plan plan, Pass pass) {
    Walk walk = new Walk(Lists.filter(rules, rule -> pass.allows(rule.name())), pass);
    return walk.rules.isEmpty()
        ? plan
        : pass.context().completed(plan.map(tree -> walk.visit(Place.top(tree, pass.context()))));
  }

  private Rel visit(Place start) {
    Rel original = start.node();
    Rel node = original.mapInputs(input -> visit(start.below(input)));
    for (int i = 0; node != original && i < original.inputs().size(); i++) {
      node = Place.withoutLost(node, original.inputs().get(i), node.inputs().get(i));
    }
    if (Rels.hasSubquery(node)) {
      Place host = start.holding(node);
      node =
          node.mapExpressions(
              value ->
                  Exprs.mapSubqueries(value, nested -> nested.with(visit(host.within(nested)))));
    }
    for (NodeRule rule : rules) {
      node = apply(rule, start.holding(node));
    }
    return node == original ? node : start.fitted(node);
  }

  private Rel apply(NodeRule rule, Place place) {
    List<NodeRule.Equivalent> equivalents;
    try {
      equivalents = rule.offer(place.node(), place);
    } catch (Declined declined) {
      pass.note(declined.getMessage());
      return place.node();
    }
    if (equivalents.isEmpty()) {
      return place.node();
    }
    Pass record = pass.fork();
    record.applied(rule.name());
    List<Offer<Rel>> offers =
        Lists.map(
            equivalents,
            each ->
                new Offer<>(
                    each.variant(),
                    rule.stance(),
                    each.plan(),
                    new Work.InPlace(each.plan(), place),
                    record));
    Rel chosen = pass.choose(rule.site(), new Work.InPlace(place.node(), place), () -> offers);
    return chosen == null ? place.node() : chosen;
  }
}

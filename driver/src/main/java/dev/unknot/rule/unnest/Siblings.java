package dev.unknot.rule.unnest;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Signature;
import dev.unknot.rule.Pass;
import dev.unknot.rule.combine.CombineSubqueries;
import dev.unknot.rule.combine.Family;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Probes that one plan serves.
 *
 * @param probes with their values in terms of the plan's output
 */
record Siblings(Rel plan, List<Probe> probes) {
  /** Merges aggregates over the same correlated input, and reads of the same single row. */
  static List<Siblings> of(List<Probe> probes, Pass pass) {
    List<Siblings> groups = new ArrayList<>();
    if (!pass.allows(CombineSubqueries.NAME)) {
      return Lists.map(probes, probe -> new Siblings(probe.plan(), List.of(probe)));
    }
    for (Family<Probe> family :
        Family.of(
            Lists.filter(probes, Probe::aggregates), probe -> (Aggregate) probe.plan(), pass)) {
      Family.Merged merged = family.merge();
      groups.add(
          new Siblings(
              merged.aggregate(),
              Lists.map(
                  family.keys(), probe -> over(probe, merged.aggregate(), merged.columns()))));
    }
    Map<String, Siblings> rows = new LinkedHashMap<>();
    for (Probe probe : Lists.filter(probes, probe -> !probe.aggregates())) {
      Siblings group =
          rows.computeIfAbsent(
              Signature.of(probe.plan()), unseen -> new Siblings(probe.plan(), new ArrayList<>()));
      group.probes.add(
          over(
              probe,
              group.plan,
              Item.definitions(Item.zip(probe.plan().output(), group.plan.output()))));
    }
    return Lists.concat(groups, rows.values());
  }

  private static Probe over(Probe probe, Rel plan, Map<Column, ? extends Expr> columns) {
    return new Probe(
        probe.use(),
        plan,
        Exprs.substitute(probe.value(), columns),
        probe.exact(),
        probe.existence());
  }

  boolean aggregates() {
    return probes.get(0).aggregates();
  }

  boolean isExact() {
    return Lists.any(probes, Probe::exact);
  }

  List<Expr> values() {
    return Lists.map(probes, Probe::value);
  }
}

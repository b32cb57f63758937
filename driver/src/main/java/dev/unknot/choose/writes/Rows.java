package dev.unknot.choose.writes;

import dev.unknot.plan.Column;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plan that an UPDATE or a DELETE can hold as it is: values over the rows of some tables that
 * meet some conditions. All else is within subqueries.
 */
record Rows(List<Scan> scans, List<Expr> conjuncts, List<Expr> values) {
  /** Null if the plan does more than that. */
  static @Nullable Rows of(Rel rel) {
    if (rel instanceof Scan scan) {
      return new Rows(List.of(scan), List.of(), List.copyOf(scan.output()));
    } else if (!(rel instanceof Filter
        || rel instanceof Project
        || (rel instanceof Join join && join.isInner() && !Rels.hasSubquery(join)))) {
      return null;
    }
    List<Scan> scans = new ArrayList<>();
    List<Expr> conjuncts = new ArrayList<>();
    Map<Column, Expr> meanings = new HashMap<>();
    for (Rel input : rel.inputs()) {
      Rows below = of(input);
      if (below == null) {
        return null;
      }
      scans.addAll(below.scans);
      conjuncts.addAll(below.conjuncts);
      meanings.putAll(Item.definitions(Item.zip(input.output(), below.values)));
    }
    meanings.entrySet().removeIf(meaning -> meaning.getKey().equals(meaning.getValue()));
    List<Expr> own = Exprs.substitute(rel.expressions(), meanings);
    return rel instanceof Project
        ? new Rows(scans, conjuncts, own)
        : new Rows(
            scans,
            Lists.concat(conjuncts, Exprs.conjuncts(own)),
            Exprs.substitute(List.<Expr>copyOf(rel.output()), meanings));
  }

  Rows withConjuncts(List<Expr> others) {
    return new Rows(scans, others, values);
  }

  /** The rows without their values. */
  Rel filtered() {
    return Filter.of(
        scans.stream().map(Rel.class::cast).reduce(Join::cross).orElseThrow(), conjuncts);
  }

  /** The plan, whose values are these columns. */
  Rel as(List<Column> columns) {
    return new Project(filtered(), Item.zip(columns, values));
  }

  /** Every node of every subquery. */
  List<Rel> nested() {
    List<Rel> nodes = new ArrayList<>();
    for (Subquery subquery : Exprs.subqueries(Lists.concat(conjuncts, values))) {
      Rels.forEach(subquery.plan(), nodes::add);
    }
    return nodes;
  }
}

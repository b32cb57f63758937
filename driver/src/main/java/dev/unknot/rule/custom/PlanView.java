package dev.unknot.rule.custom;

import dev.unknot.api.Expression;
import dev.unknot.api.PlanNode;
import dev.unknot.api.QueryPlan;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A plan as custom rules see it. */
record PlanView(Plan plan, Visit visit) implements QueryPlan {
  @Override
  public String database() {
    return visit.context().dialect().name();
  }

  @Override
  public PlanNode root() {
    return visit.view(plan.root());
  }

  @Override
  public List<PlanNode> nodes() {
    List<Rel> all = new ArrayList<>();
    Rels.forEach(plan.root(), all::add);
    plan.bodies().values().forEach(body -> Rels.forEach(body, all::add));
    return visit.nodes(all);
  }

  @Override
  public QueryPlan transform(UnaryOperator<PlanNode> function) {
    Plan changed = new Transformation(function).ofAll();
    return changed.equals(plan) ? this : new PlanView(changed, visit);
  }

  @Override
  public Expression expression(String sql, Expression... operands) {
    return visit.view(visit.expression(sql, Lists.map(List.of(operands), visit::expr)));
  }

  @Override
  public String toString() {
    return plan.toString();
  }

  /** Gives a changed CTE a new identity, since built-in rules reason from its first definition. */
  private final class Transformation {
    private final UnaryOperator<PlanNode> function;
    private final Map<Cte, Cte> successors = new HashMap<>();
    private final Map<Cte, Rel> bodies = new LinkedHashMap<>();

    Transformation(UnaryOperator<PlanNode> function) {
      this.function = function;
    }

    Plan ofAll() {
      plan.bodies().keySet().forEach(this::successor);
      return new Plan(of(plan.root()), bodies);
    }

    private Rel of(Rel tree) {
      return Rels.transform(tree, rel -> visit.rel(function.apply(visit.view(redirected(rel)))));
    }

    private Rel redirected(Rel rel) {
      return rel instanceof CteScan scan && successor(scan.cte()) != scan.cte()
          ? new CteScan(successor(scan.cte()), scan.sources(), rel.output())
          : rel;
    }

    private Cte successor(Cte cte) {
      Cte known = successors.putIfAbsent(cte, cte);
      if (known != null) {
        return known;
      }
      Rel before = Objects.requireNonNull(plan.bodies().get(cte));
      Rel body = of(before);
      if (!body.output().equals(before.output())) {
        throw new IllegalArgumentException("The columns of " + cte.name() + " must stay the same.");
      }
      Cte next =
          body == before || cte.isRecursive()
              ? cte
              : visit.context().cte(cte.name(), cte.hint(), false, body);
      successors.put(cte, next);
      bodies.put(next, body);
      return next;
    }
  }
}

package dev.unknot.choose;

import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Pass;
import dev.unknot.rule.PlanRule;
import dev.unknot.rule.Rule;
import dev.unknot.rule.Rules;
import dev.unknot.rule.custom.Slots;
import java.util.List;

/** Runs the list of rules over a plan, with the custom ones in their slots. */
final class Optimizer {
  /** One removal can uncover another further down. */
  private static final int TIDY_ROUNDS = 4;

  private final Pass pass;
  private final Slots custom;

  /** An order that shows only once DISTINCT is dropped was never promised. */
  private final boolean startsSorted;

  private Optimizer(Plan start, Pass pass, Slots custom) {
    this.startsSorted = isSorted(start.root());
    this.pass = pass;
    this.custom = custom;
  }

  /** Goes on from the plan that {@link Slots#first} gave. */
  static Plan optimize(Plan start, Pass pass, Slots custom) {
    custom.appliedFirst().forEach(pass::applied);
    Optimizer optimizer = new Optimizer(start, pass, custom);
    Plan plan = optimizer.run(Rules.FIRST, optimizer.tidy(start));
    plan = custom.fixedPoint(plan, next -> optimizer.run(Rules.FILTERS, next), pass);
    return custom.late(optimizer.run(Rules.LAST, plan), pass);
  }

  /** The same without the built-in rules. */
  static Plan customize(Plan start, Pass pass, Slots custom) {
    custom.appliedFirst().forEach(pass::applied);
    return custom.late(custom.fixedPoint(start, next -> next, pass), pass);
  }

  private Plan run(List<Rule> rules, Plan start) {
    Plan plan = start;
    for (Rule rule : custom.hazard() == null ? rules : List.<Rule>of()) {
      if (rule instanceof NodeRule nodeRule) {
        Plan next = checked(plan, Walk.apply(List.of(nodeRule), plan, pass));
        plan = next == plan ? plan : tidy(next);
      } else {
        plan = checked(plan, ((PlanRule) rule).rewrite().apply(plan, pass));
      }
    }
    return plan;
  }

  private Plan tidy(Plan start) {
    Plan plan = start;
    for (int round = 0; round < TIDY_ROUNDS && custom.hazard() == null; round++) {
      Plan next = checked(plan, Walk.apply(Rules.TIDYING, plan, pass));
      if (next == plan) {
        break;
      }
      plan = next;
    }
    return plan;
  }

  private static boolean isSorted(Rel rel) {
    return (rel instanceof Order order && !order.keys().isEmpty())
        || (rel instanceof Project && isSorted(rel.input()));
  }

  private Plan checked(Plan before, Plan after) {
    if (after != before
        && (!after.root().output().equals(before.root().output())
            || (startsSorted && isSorted(before.root()) && !isSorted(after.root()))
            || !Lists.all(after.trees(), tree -> tree.free().isEmpty()))) {
      throw new IllegalStateException("a rule left an invalid plan, after " + pass.rules());
    }
    return after;
  }
}

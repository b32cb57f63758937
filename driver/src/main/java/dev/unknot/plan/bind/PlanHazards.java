package dev.unknot.plan.bind;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Fault;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the hazards that show only in a whole plan. */
final class PlanHazards {
  private final Context context;
  private final Hazards found;

  PlanHazards(Context context, Hazards found) {
    this.context = context;
    this.found = found;
  }

  void inspect(Plan plan) {
    Rel root = plan.root();
    checkInheritedOrder(root, false);
    for (Rel tree : plan.trees()) {
      Rels.forEach(
          tree,
          rel -> {
            if (rel instanceof Order order && order.keys().isEmpty()) {
              checkInheritedOrder(order.input(), false);
            } else if (rel instanceof Window
                && Lists.any(
                    rel.expressions(),
                    over ->
                        Window.sortKeys(over).isEmpty()
                            && !Exprs.function(over).op().promises(Builtin.Promise.ORDER_FREE))) {
              found.add("a window numbers rows in the order in which the plan delivers them");
            } else if (rel instanceof Aggregate
                && context.has(Fault.MISPLACES_NESTED_AGGREGATES)
                && aggregatesAggregate(rel)) {
              throw new Declined("an aggregate holds a subquery that aggregates a CTE");
            } else if (rel instanceof Aggregate aggregate && rollsUpEqualKeys(aggregate)) {
              found.add("two keys of its grouping sets are equal, which misleads a merge join");
            } else if (rel instanceof Join join && lacksKey(join)) {
              found.add(
                  "a full join has no equality, and runs only as long as the database can narrow it");
            }
            boolean filters = rel instanceof Filter || rel instanceof Join;
            if (context.has(Fault.TWO_VALUED_IN)
                && Lists.any(rel.expressions(), value -> showsUnknownIn(value, filters))) {
              found.add("the value of IN is used, and the database gives FALSE for UNKNOWN there");
            }
            // The last projection and its sort are evaluated once for each row in every form.
            boolean last =
                rel == root
                    || (root instanceof Project && rel == root.input() && rel instanceof Order);
            if (found.sawRandom()
                && (!last || rel instanceof Aggregate)
                && Lists.any(rel.expressions(), PlanHazards::isRandom)) {
              found.add("it calls a volatile function");
            }
          });
    }
    if (found.sawRandom()
        && Lists.any(
            Exprs.subqueries(root.expressions()),
            nested -> Lists.any(nested.operands(), PlanHazards::isRandom))) {
      found.add("it calls a volatile function");
    }
  }

  private boolean rollsUpEqualKeys(Aggregate aggregate) {
    if (!aggregate.hasGroupingSets() || !context.has(Fault.MISSORTS_GROUPING_SETS)) {
      return false;
    }
    Region below = Region.of(aggregate.input());
    Map<Expr, Expr> equalTo = new HashMap<>();
    for (Expr condition : Lists.filter(below.conjuncts(), Exprs::isEquality)) {
      Expr left = representative(condition.operands().get(0), equalTo);
      Expr right = representative(condition.operands().get(1), equalTo);
      if (!left.equals(right)) {
        equalTo.put(left, right);
      }
    }
    Set<Expr> keys = Set.copyOf(below.resolve(Item.values(aggregate.keys())));
    return Set.copyOf(Lists.map(keys, key -> representative(key, equalTo))).size() < keys.size();
  }

  private static Expr representative(Expr value, Map<Expr, Expr> equalTo) {
    Expr last = value;
    while (equalTo.containsKey(last)) {
      last = equalTo.get(last);
    }
    return last;
  }

  private static boolean aggregatesAggregate(Rel aggregate) {
    return Lists.any(
        Exprs.subqueries(aggregate.expressions()),
        nested ->
            Rels.contains(nested.plan(), Aggregate.class::isInstance)
                && Rels.contains(nested.plan(), CteScan.class::isInstance));
  }

  /** A condition cannot tell FALSE from UNKNOWN. A constant NULL is folded by rules of its own. */
  private static boolean showsUnknownIn(Expr value, boolean condition) {
    if (!value.hasSubquery()) {
      return false;
    }
    List<Expr> operands = value.operands();
    if (value instanceof Subquery
        && !operands.isEmpty()
        && (!condition
            || Lists.any(
                operands,
                operand -> operand.free().isEmpty() && !Nulls.neverNull(operand, Columns.NONE)))) {
      return true;
    }
    boolean logical =
        Exprs.is(value, Op.Kind.AND) || Exprs.is(value, Op.Kind.OR) || Exprs.is(value, Op.Kind.NOT);
    for (int i = 0; i < operands.size(); i++) {
      boolean when = Exprs.is(value, Op.Kind.CASE) && i % 2 == 0 && i + 1 < operands.size();
      if (showsUnknownIn(operands.get(i), when || (logical && condition))) {
        return true;
      }
    }
    return false;
  }

  private boolean lacksKey(Join join) {
    return join.kind() == Join.Kind.FULL
        && context.has(Feature.FULL_JOINS_NEED_KEYS)
        && !join.expressions().isEmpty()
        && !Lists.any(
            join.expressions(),
            condition ->
                Exprs.isEquality(condition)
                    && Lists.all(
                        join.inputs(), side -> side.columns().intersects(condition.free())));
  }

  static boolean isRandom(Expr expression) {
    return Exprs.contains(
        expression, part -> part instanceof Call call && call.op().hasRole(Builtin.Role.RANDOM));
  }

  /** People rely on the order of a derived table reaching its reader, and a join would lose it. */
  private void checkInheritedOrder(Rel rel, boolean subqueryAbove) {
    if (rel instanceof Order order && !order.keys().isEmpty()) {
      if (subqueryAbove) {
        found.add("its rows keep the order of a derived table, which a join would lose");
      }
    } else if (rel instanceof Scan scan) {
      Optional.ofNullable(scan.source().view())
          .ifPresent(view -> checkInheritedOrder(view, subqueryAbove));
    } else if (rel instanceof CteScan scan) {
      // A shared CTE that is cut is sorted to pick its rows, and not to deliver them in order.
      Rel body = scan.cte().definition();
      boolean cut =
          (body instanceof Project ? body.input() : body) instanceof Order order
              && order.dropsRows();
      checkInheritedOrder(body, subqueryAbove && !cut);
    } else if (rel instanceof Project
        && rel.input() instanceof Order order
        && !order.keys().isEmpty()) {
      checkInheritedOrder(order, subqueryAbove);
    } else if (rel instanceof Project
        || rel instanceof Filter
        || rel instanceof Fence
        || rel instanceof Order) {
      checkInheritedOrder(rel.input(), subqueryAbove || Rels.hasSubquery(rel));
    }
  }
}

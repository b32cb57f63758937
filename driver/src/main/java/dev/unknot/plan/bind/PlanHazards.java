package dev.unknot.plan.bind;

import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.List;
import java.util.Optional;

/** Finds the hazards that show only in a whole plan. */
final class PlanHazards {
  private final Context context;
  private final Hazards found;

  PlanHazards(Context context, Hazards found) {
    this.context = context;
    this.found = found;
  }

  /** The root {@code isDelivered} to the caller, unless it is that of a view or a fragment. */
  void inspect(Plan plan, boolean isDelivered) {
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
            } else if (rel instanceof Join join && lacksKey(join)) {
              found.add(
                  "a full join has no equality, and runs only as long as the database can narrow it");
            }
            if (!context.has(Meaning.COLLATE_IS_A_TYPE)
                && Lists.any(
                    rel.expressions(),
                    value ->
                        collatesValue(
                            value, rel instanceof Order || (rel == root && isDelivered)))) {
              found.add("COLLATE would lose its force if it were moved into a derived table");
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

  /** Whether COLLATE stands anywhere but on a sort key or on one side of a test, where it stays. */
  private static boolean collatesValue(Expr value, boolean allowed) {
    List<Expr> operands = value.operands();
    if (Exprs.is(value, Op.Kind.COLLATE)) {
      return !allowed || collatesValue(operands.get(0), false);
    }
    boolean tests =
        (Types.isComparison(value) || Exprs.is(value, Op.Kind.LIKE))
            && Lists.filter(operands, operand -> Exprs.is(operand, Op.Kind.COLLATE)).size() == 1;
    int firstKey =
        operands.size() - (value instanceof Call call ? call.op().directions().size() : 0);
    for (int i = 0; i < operands.size(); i++) {
      if (collatesValue(operands.get(i), tests || i >= firstKey)) {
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

package dev.unknot.rule;

import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.dialect.Builtin.Role;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Window;
import dev.unknot.sql.Node.SubqueryKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a node stands in its statement, and so what the rest can see of it. */
public final class Place {
  private static final Set<String> IDEMPOTENT =
      Set.of("MIN", "MAX", "BOOL_AND", "BOOL_OR", "EVERY");

  private final Context context;
  private final Rel node;

  /** The node as its reader still holds it. */
  private final Rel held;

  private final @Nullable Place above;
  private final @Nullable Subquery subquery;
  private @Nullable Columns needed;

  private Place(
      Context context, Rel node, Rel held, @Nullable Place above, @Nullable Subquery subquery) {
    this.context = context;
    this.node = node;
    this.held = held;
    this.above = above;
    this.subquery = subquery;
  }

  /** The place of a statement's root, or of a CTE's. */
  public static Place top(Rel node, Context context) {
    return new Place(context, node, node, null, null);
  }

  /** The place of one of the node's inputs. */
  public Place below(Rel input) {
    return new Place(context, input, input, this, null);
  }

  /** The place of the plan of one of the node's subqueries. */
  public Place within(Subquery nested) {
    return new Place(context, nested.plan(), nested.plan(), this, nested);
  }

  /** The same place, once an equivalent has taken it. */
  public Place holding(Rel equivalent) {
    return equivalent == node ? this : new Place(context, equivalent, held, above, subquery);
  }

  /** The root of the statement or CTE, with an equivalent in this place. */
  public Rel rootWith(Rel equivalent) {
    Rel fitted = equivalent == held ? held : fitted(equivalent);
    if (above == null) {
      return fitted;
    }
    Rel reader =
        subquery == null
            ? above.node.mapInputs(input -> input == held ? fitted : input)
            : above.node.mapSubqueries(plan -> plan == held ? fitted : plan);
    return above.rootWith(withoutLost(reader, held, fitted));
  }

  /** An equivalent with the node's own columns in their order, where its reader goes by that. */
  public Rel fitted(Rel equivalent) {
    if (subquery != null && subquery.kind() == SubqueryKind.EXISTS) {
      return equivalent instanceof Project
          ? equivalent
          : new Project(equivalent, List.of(context.item(Literal.ONE)));
    }
    return readsByPosition() ? Project.narrowing(equivalent, held.output()) : equivalent;
  }

  /** A reader without the results that rest on columns which its new input no longer has. */
  public static Rel withoutLost(Rel reader, Rel oldInput, Rel newInput) {
    Columns lost = oldInput.columns().minus(newInput.columns());
    if (lost.isEmpty() || !Columns.readBy(reader.expressions()).intersects(lost)) {
      return reader;
    }
    List<Item> kept =
        Lists.filter(
            Item.zip(reader.defined(), reader.expressions()),
            item -> !item.value().free().intersects(lost));
    if (reader instanceof Window && kept.isEmpty()) {
      return reader.input();
    }
    return reader.with(reader.inputs(), Item.values(kept), Item.columns(kept));
  }

  public Context context() {
    return context;
  }

  public Rel node() {
    return node;
  }

  /** The place of the node that has this one as an input; null if there is none. */
  public @Nullable Place reader() {
    return subquery == null ? above : null;
  }

  /** Whether the node is this one of its reader's inputs. */
  public boolean isInput(int position) {
    return above != null && above.node.inputs().get(position) == held;
  }

  /** Whether it is within a subquery, which may run many times. */
  public boolean isInSubquery() {
    return subquery != null || (above != null && above.isInSubquery());
  }

  private boolean readsByPosition() {
    return above == null
        || subquery != null
        || above.node instanceof SetOp
        || above.node instanceof Fence;
  }

  /** The node's columns that the answer depends on. */
  public Columns needed() {
    if (needed == null) {
      Place reader = reader();
      if (subquery != null && subquery.kind() == SubqueryKind.EXISTS) {
        needed = Columns.NONE;
      } else if (reader == null || reader.node instanceof SetOp || reader.node instanceof Fence) {
        needed = held.columns();
      } else {
        needed = reader.read().within(held.columns());
      }
    }
    return needed;
  }

  /** The columns that the node reads, or passes on, for the sake of the answer. */
  private Columns read() {
    Columns own = Columns.readBy(usedExpressions());
    if (node instanceof Project || node instanceof Aggregate) {
      return own;
    }
    return own.plus(needed()).plus(node instanceof Join join ? join.right().free() : Columns.NONE);
  }

  /** The node's expressions, without the results that nothing reads. */
  public List<Expr> usedExpressions() {
    return node.defined().isEmpty() || node instanceof Expand
        ? node.expressions()
        : Item.values(usedItems());
  }

  /** The items of a projection, a grouping or a window that must stay. */
  public List<Item> usedItems() {
    List<Item> items = Item.zip(node.defined(), node.expressions());
    List<Column> keys = node instanceof Aggregate group ? Item.columns(group.keys()) : List.of();
    List<Item> used =
        Lists.filter(
            items,
            item ->
                needed().contains(item.column())
                    || keys.contains(item.column())
                    || !Proofs.isDispensable(item.value(), context));
    // Without keys, it takes an aggregate to make one row.
    return used.isEmpty() && node instanceof Aggregate && !items.isEmpty()
        ? items.subList(0, 1)
        : used;
  }

  /** Whether it makes no difference how often the node gives a row, if it gives it at all. */
  public boolean ignoresDuplicates() {
    if (above == null || subquery != null) {
      return subquery != null && subquery.kind() != SubqueryKind.SCALAR;
    }
    Rel reader = above.node;
    if (Lists.any(reader.expressions(), Place::isRandom)) {
      return false;
    } else if (reader instanceof Aggregate aggregate) {
      List<Expr> used = above.usedExpressions();
      return Lists.all(
          used.subList(aggregate.keys().size(), used.size()), Place::ignoresDuplicates);
    } else if (reader instanceof SetOp setOp) {
      return setOp.isUnionAll() ? above.ignoresDuplicates() : !setOp.operator().endsWith("ALL");
    }
    return !(reader instanceof Window)
        && !(reader instanceof Order order && order.dropsRows())
        && above.ignoresDuplicates();
  }

  /** Whether an aggregate gives the same result however often it meets a row. */
  public static boolean ignoresDuplicates(Expr aggregate) {
    Call function = Exprs.function(aggregate);
    return function.op().isDistinct() || IDEMPOTENT.contains(function.op().name());
  }

  /** Whether nobody can have relied on the order of the node's rows. */
  public boolean ignoresOrder() {
    if (above == null || subquery != null) {
      return subquery != null && subquery.kind() != SubqueryKind.SCALAR;
    }
    Rel reader = above.node;
    if (reader instanceof Aggregate aggregate) {
      return Lists.all(
              Item.values(aggregate.calls()),
              call -> Exprs.function(call).op().promises(Promise.ORDER_FREE))
          && (aggregate.isUngrouped() || above.ignoresOrder());
    } else if (reader instanceof Order order) {
      return context.keys().sortsTotally(order.input(), order.keys())
          || (!order.dropsRows() && above.ignoresOrder());
    }
    return !(reader instanceof Window) && above.ignoresOrder();
  }

  /** Whether a value is drawn anew each time. */
  public static boolean isRandom(Expr value) {
    return Exprs.contains(
        value, part -> part instanceof Call call && call.op().hasRole(Role.RANDOM));
  }
}

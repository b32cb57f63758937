package dev.unknot.rule.tidy;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Window;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import java.util.List;

/** Drops the sorts, subqueries, aggregates and window functions whose results nothing reads. */
public final class DropUnread extends NodeRule {
  public DropUnread() {
    super("drop-unread", "unread", Stance.SURE, Trigger.NESTING);
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    Rel less = less(node, place);
    return less == node
        ? List.of()
        : List.of(new Equivalent(node instanceof Order ? "no-sort" : "no-values", less));
  }

  private static Rel less(Rel node, Place place) {
    Context context = place.context();
    if (node instanceof Order order) {
      boolean unseen =
          !order.dropsRows()
              && !place.isInSubquery()
              && place.ignoresOrder()
              && Lists.all(order.keys(), key -> Proofs.isDispensable(key, context));
      return unseen ? node.input() : node;
    } else if (node instanceof Fence && node.input() instanceof Project list) {
      List<Item> read = Lists.filter(list.items(), item -> place.needed().contains(item.column()));
      // With fewer columns, less may be needed below it too.
      boolean narrows =
          read.size() < list.output().size()
              && (Rels.hasSubquery(list) || Rels.contains(list, DropUnread::isDear))
              && Lists.all(list.expressions(), value -> Proofs.isDispensable(value, context));
      return narrows ? node.withInput(new Project(list.input(), read)) : node;
    } else if (!(node instanceof Project || node instanceof Aggregate || node instanceof Window)
        || place.needed().covers(node.columns())) {
      return node;
    }
    List<Item> used = place.usedItems();
    boolean saves =
        node instanceof Project
            ? Exprs.subqueries(Item.values(used)).size()
                < Exprs.subqueries(node.expressions()).size()
            : used.size() < node.defined().size();
    if (!saves) {
      return node;
    }
    return node instanceof Window && used.isEmpty()
        ? node.input()
        : node.with(node.inputs(), Item.values(used), Item.columns(used));
  }

  private static boolean isDear(Rel rel) {
    return rel instanceof Window || (rel instanceof Join join && join.kind() == Join.Kind.LEFT);
  }
}

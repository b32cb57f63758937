package dev.unknot.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The views whose text a statement's plan holds in place of their names. One that the rules have
 * left as it was gets its name back, so that the database treats it as it did in the original.
 */
public final class Views {
  private final Context context;
  private final Map<Integer, List<Part>> byShape = new HashMap<>();

  /**
   * The plan of a view, or what stands under its select list.
   *
   * @param shown for each of its columns, the position of the view's; -1 if the view leaves it out
   */
  private record Part(Rel plan, List<Integer> shown, Scan view) {}

  Views(Context context) {
    this.context = context;
  }

  /** Notes a plan that has the rows of a view. */
  public void add(Scan view, Rel plan) {
    add(plan, plan.output(), view);
    // Rules dissolve a select list when they rearrange the joins around it.
    Rel below = plan instanceof Project ? plan.input() : plan;
    Rel block = below instanceof Filter ? below.input() : below;
    if (below != plan
        && (block instanceof Aggregate || block instanceof Window || block instanceof Order)) {
      add(below, plan.expressions(), view);
    }
  }

  private void add(Rel part, List<? extends Expr> listed, Scan view) {
    byShape
        .computeIfAbsent(part.shape(), unseen -> new ArrayList<>())
        .add(new Part(part, Lists.map(part.output(), listed::indexOf), view));
  }

  /**
   * The plan with views by their names.
   *
   * @param pruner drops the columns that nothing reads
   */
  public Plan named(Plan plan, UnaryOperator<Plan> pruner) {
    if (byShape.isEmpty()) {
      return pruner.apply(plan);
    }
    // A column that a view leaves out stays free if anything reads it.
    Plan most = pruner.apply(plan.map(tree -> named(tree, true)));
    return Lists.all(most.trees(), tree -> tree.free().isEmpty())
        ? most
        : pruner.apply(plan.map(tree -> named(tree, false)));
  }

  private Rel named(Rel rel, boolean mayLackColumns) {
    for (Part part : byShape.getOrDefault(rel.shape(), List.of())) {
      if ((mayLackColumns || !part.shown.contains(-1))
          && (part.plan == rel || Signature.of(part.plan).equals(Signature.of(rel)))) {
        Rel view = context.copy(part.view);
        List<Item> items = new ArrayList<>();
        for (Column column : rel.output()) {
          int position = part.shown.get(items.size());
          items.add(
              new Item(column, position < 0 ? context.twin(column) : view.output().get(position)));
        }
        return new Project(view, items);
      }
    }
    return rel.mapChildren(child -> named(child, mayLackColumns));
  }
}

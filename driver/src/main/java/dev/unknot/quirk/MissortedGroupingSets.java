package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL takes grouping sets to be sorted by a key if they are by one that equalled it, which
 * misleads a merge join above them. A key that equalled a constant it takes for constant, though it
 * is NULL in the totals, and then neither sorts nor tells rows apart by it. Such a statement is
 * left alone.
 *
 * <p>Evidence: {@code rollup-of-equal-keys}, {@code rollup-of-a-key-that-is-found-to-be-fixed}.
 */
final class MissortedGroupingSets extends Quirk {
  static final Quirk QUIRK = new MissortedGroupingSets();

  private MissortedGroupingSets() {
    super(Product.POSTGRES);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return rel instanceof Aggregate aggregate
            && aggregate.hasGroupingSets()
            && rollsUpEqualKeys(aggregate)
        ? "a key of its grouping sets equals another or a constant, which misleads the database"
        : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean rollsUpEqualKeys(Aggregate aggregate) {
    Region below = Region.of(aggregate.input());
    Map<Expr, Expr> equalTo = new HashMap<>();
    for (Expr condition : Lists.filter(below.conjuncts(), Exprs::isEqualityOrListOfOne)) {
      // NULL stands for all constants, and for outer columns.
      List<Expr> sides =
          Lists.map(
              condition.operands(),
              side -> aggregate.free().covers(side.free()) ? Literal.NULL : side);
      Expr left = representative(sides.get(0), equalTo);
      Expr right = representative(sides.get(1), equalTo);
      if (!left.equals(right)) {
        equalTo.put(left, right);
      }
    }
    Set<Expr> keys =
        Set.copyOf(
            Lists.concat(below.resolve(Item.values(aggregate.keys())), List.of(Literal.NULL)));
    return Set.copyOf(Lists.map(keys, key -> representative(key, equalTo))).size() < keys.size();
  }

  private static Expr representative(Expr value, Map<Expr, Expr> equalTo) {
    Expr last = value;
    while (equalTo.containsKey(last)) {
      last = equalTo.get(last);
    }
    return last;
  }
}

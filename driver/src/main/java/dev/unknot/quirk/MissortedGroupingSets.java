package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Region;
import dev.unknot.plan.Rel;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL takes grouping sets to be sorted by a key if they are by one that equalled it, which
 * misleads a merge join above them. Such a statement is left alone.
 *
 * <p>Evidence: {@code rollup-of-equal-keys}.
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
        ? "two keys of its grouping sets are equal, which misleads a merge join"
        : null;
  }

  private static boolean rollsUpEqualKeys(Aggregate aggregate) {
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
}

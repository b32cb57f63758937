package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Nulls;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where MySQL 9 compares a sorted row with the one before, a NULL of type TIME differs from another
 * NULL. Each is then a group, a partition or a rank of its own. Groups that it hashes are right. In
 * the same way, IN takes the time after a NULL for one that it has found.
 *
 * <p>Evidence: {@code partition-of-missing-times}, and the cases after it.
 */
final class UngroupedNullTimes extends Quirk {
  static final Quirk QUIRK = new UngroupedNullTimes();

  private static final String REASON = "the database may misread the NULLs of a TIME";

  private UngroupedNullTimes() {
    super(Versions.since(Product.MYSQL, "9"));
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    return groupsNullTimes(rel, context) || looksUpTimes(rel, context) ? REASON : null;
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    return withoutHazard(finished, context);
  }

  private static boolean looksUpTimes(Rel rel, Context context) {
    return Exprs.subqueries(rel.expressions()).stream()
        .flatMap(set -> set.operands().stream())
        .anyMatch(value -> context.types().of(value).family() == Family.TIME);
  }

  private static boolean groupsNullTimes(Rel rel, Context context) {
    return Lists.any(
        comparedKeys(rel),
        key ->
            context.types().of(key).family() == Family.TIME
                && !Nulls.neverNull(key, context.nulls().neverNull(rel.input())));
  }

  private static List<Expr> comparedKeys(Rel rel) {
    if (rel instanceof Aggregate aggregate) {
      return Item.values(aggregate.keys());
    }
    return rel instanceof Window
        ? rel.expressions().stream().flatMap(over -> comparedKeys(over).stream()).toList()
        : List.of();
  }

  private static List<Expr> comparedKeys(Expr over) {
    boolean ignoresTies = Exprs.function(over).op().name().equals("ROW_NUMBER");
    return ignoresTies
        ? Window.partition(over)
        : Lists.concat(Window.partition(over), Window.sortKeys(over));
  }
}

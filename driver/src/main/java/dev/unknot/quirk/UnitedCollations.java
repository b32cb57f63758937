package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * H2 moves a condition into the branches of a set operation, where a text that ignores case only
 * after the union still heeds it. So the answer depends on where the condition stands.
 *
 * <p>Evidence: {@code union-with-a-text-that-ignores-case}.
 */
final class UnitedCollations extends Quirk {
  static final Quirk QUIRK = new UnitedCollations();

  private UnitedCollations() {
    super(Product.H2);
  }

  @Override
  @Nullable String hazard(Rel rel, Context context) {
    for (int i = 0; rel instanceof SetOp && i < rel.output().size(); i++) {
      int position = i;
      List<Rel> blind =
          Lists.filter(rel.inputs(), branch -> ignoresCase(branch.output().get(position).type()));
      if (!blind.isEmpty() && blind.size() < rel.inputs().size()) {
        return "a union has a text that ignores case in only some of its branches";
      }
    }
    return null;
  }

  private static boolean ignoresCase(SqlType type) {
    return type.name().toUpperCase(Locale.ROOT).contains("IGNORECASE");
  }
}

package dev.unknot.quirk;

import dev.unknot.dialect.Product;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * From version 15, PostgreSQL stops a count or a rank once it has passed what it is compared with.
 * If that is a value of an outer row, it keeps the result for the first such row. It does not do
 * this to a sum, so zero is added.
 *
 * <p>Evidence: {@code windowed-count-against-an-outer-value}.
 */
final class StaleRunConditions extends Quirk {
  static final Quirk QUIRK = new StaleRunConditions();
  private static final Set<String> RISING = Set.of("COUNT", "ROW_NUMBER", "RANK", "DENSE_RANK");

  private StaleRunConditions() {
    super(Product.POSTGRES);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    return transform(
        rewrite,
        rel ->
            (rel instanceof Filter || rel instanceof Join)
                    && Columns.readBy(rel.expressions()).intersects(rel.free())
                ? rel.mapInputs(input -> asSums(input, context))
                : rel);
  }

  private static Rel asSums(Rel rel, Context context) {
    Rel below = rel.mapInputs(input -> asSums(input, context));
    if (!(below instanceof Window window)
        || !Lists.any(window.expressions(), StaleRunConditions::rises)) {
      return below;
    }
    List<Item> calls = new ArrayList<>();
    List<Item> results = Item.passing(window.input().output());
    for (Item call : window.calls()) {
      Column own = context.twin(call.column());
      calls.add(new Item(own, call.value()));
      results.add(
          new Item(
              call.column(), rises(call.value()) ? Exprs.arithmetic(own, "+", Literal.ZERO) : own));
    }
    return new Project(new Window(window.input(), calls), results);
  }

  private static boolean rises(Expr call) {
    return RISING.contains(Exprs.function(call).op().name());
  }
}

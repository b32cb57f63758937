package dev.unknot.write;

import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Window;

/**
 * MySQL stores the select list of a block that has a window, or that sorts by a table it joins
 * last. That widens computed integers and pads a CASE, so such a list needs a block of its own.
 */
final class TemporaryTables {
  private TemporaryTables() {}

  /** Whether what the rules added below the outermost select list would change its values. */
  static boolean wouldChange(Project list, Context context) {
    boolean padded = Lists.any(list.expressions(), context.types()::isPaddedWhenStored);
    boolean widened =
        context.has(Meaning.RETYPES_STORED_INTEGERS)
            && Lists.any(list.expressions(), value -> isWidened(value, list.input(), context));
    if (!(padded || widened) || hasWindow(list.input(), false, context)) {
      return false;
    }
    return hasWindow(list.input(), true, context)
        || (padded && sortsByNewColumn(list.input(), context));
  }

  /** Above the original's own groups, a value has been widened already. */
  private static boolean isWidened(Expr value, Rel input, Context context) {
    return !(value instanceof Column)
        && context.types().isNarrowInteger(value)
        && (Lists.any(value.free(), context::isMadeByRules)
            || !Rels.contains(input, Aggregate.class::isInstance));
  }

  private static boolean hasWindow(Rel rel, boolean madeByRules, Context context) {
    return rel.inputs().size() == 1
        && ((rel instanceof Window
                && Lists.any(rel.defined(), column -> context.isMadeByRules(column) == madeByRules))
            || hasWindow(rel.input(), madeByRules, context));
  }

  private static boolean sortsByNewColumn(Rel rel, Context context) {
    return rel instanceof Order
        ? Lists.any(Columns.readBy(rel.expressions()), context::isMadeByRules)
        : rel instanceof Project && sortsByNewColumn(rel.input(), context);
  }
}

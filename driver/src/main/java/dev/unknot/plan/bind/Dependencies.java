package dev.unknot.plan.bind;

import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.Types;

/** Finds the tables of a FROM clause that have one row in each group. */
final class Dependencies {
  private final Context context;
  private Columns known;
  private Columns rows = Columns.NONE;

  private Dependencies(Columns grouped, Context context) {
    this.known = grouped;
    this.context = context;
  }

  /** The columns of the tables whose keys are grouped by, or are joined to what is. */
  static Columns wholeRows(Rel from, Columns grouped, Context context) {
    Dependencies found = new Dependencies(grouped, context);
    for (int before = -1; found.known.size() > before; ) {
      before = found.known.size();
      found.follow(from);
    }
    return found.rows;
  }

  private void follow(Rel rel) {
    context.budget().spend(1);
    if (rel instanceof Scan scan) {
      Columns usable = known.within(context.nulls().neverNull(scan));
      if (Lists.any(scan.uniqueKeys(), usable::covers)) {
        rows = rows.plus(scan.columns());
        known = known.plus(scan.columns());
      }
      return;
    } else if (rel instanceof Filter || (rel instanceof Join join && join.isInner())) {
      rel.expressions().forEach(condition -> equate(condition, rel.columns()));
    } else if (rel instanceof Join join
        && join.kind() == Join.Kind.LEFT
        && !join.isDependent()
        && known.covers(Columns.readBy(rel.expressions()).within(join.left().columns()))) {
      rel.expressions().forEach(condition -> equate(condition, join.right().columns()));
    }
    if (rel instanceof Filter || rel instanceof Join || rel instanceof Expand) {
      rel.inputs().forEach(this::follow);
    }
  }

  private void equate(Expr condition, Columns targets) {
    Types types = context.types();
    for (int side = 0; side < 2 && Exprs.isEquality(condition); side++) {
      if (condition.operands().get(side) instanceof Column target
          && condition.operands().get(1 - side) instanceof Column source
          && targets.contains(target)
          && known.contains(source)
          && types.comparesLike(target, source)
          && types.isIdentity(target.type())) {
        known = known.plus(target.free());
      }
    }
  }
}

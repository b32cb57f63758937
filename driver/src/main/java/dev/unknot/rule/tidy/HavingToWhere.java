package dev.unknot.rule.tidy;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Types;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Trigger;
import java.util.List;
import java.util.Map;

/** A test of a group's keys alone is made on the rows, before they are grouped. */
public final class HavingToWhere extends NodeRule {
  public HavingToWhere() {
    super("having-to-where", "having", Stance.SURE, Trigger.of("having"));
  }

  @Override
  public List<Equivalent> offer(Rel node, Place place) {
    if (!(node instanceof Filter && node.input() instanceof Aggregate groups)
        || !groups.isPlainlyGrouped()
        || place.context().failures().canFail(groups.input())) {
      return List.of();
    }
    List<Expr> early =
        Lists.filter(node.expressions(), test -> seesOnlyKeys(test, groups, place.context()));
    if (early.isEmpty()) {
      return List.of();
    }
    Rel rows = Filter.of(groups.input(), Exprs.substitute(early, Item.definitions(groups.keys())));
    List<Expr> late = Lists.filter(node.expressions(), test -> !early.contains(test));
    return List.of(new Equivalent("where", Filter.of(groups.withInput(rows), late)));
  }

  private static boolean seesOnlyKeys(Expr test, Aggregate groups, Context context) {
    Types types = context.types();
    Map<Column, Expr> keys = Item.definitions(groups.keys());
    return !test.free().isEmpty()
        && !test.hasSubquery()
        && !context.failures().canFail(test)
        && Lists.all(
            test.free(),
            column ->
                keys.get(column) instanceof Column
                    && types.groupsAsItCompares(column.type())
                    && (types.isIdentity(column.type()) || types.seesOnlyEquality(test, column)));
  }
}

package dev.unknot.rule.range;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.rule.NodeRule;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.rule.Stance;
import dev.unknot.rule.Tables;
import dev.unknot.rule.Trigger;
import dev.unknot.sql.Op.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Adds conditions that an index can search by, and that follow from those in the statement. The
 * original conditions stay, so a bound need not be tight: it only must not exclude a row.
 */
abstract class BoundsRule extends NodeRule {
  BoundsRule(String name, String site, Trigger trigger) {
    super(name, site, Stance.BOLD, trigger);
  }

  /**
   * Conditions that are true wherever all of these are.
   *
   * @param indexed tells the columns that an index holds
   */
  abstract List<Expr> bounds(List<Expr> conjuncts, Predicate<Expr> indexed, Context context);

  @Override
  public final List<Equivalent> offer(Rel node, Place place) {
    Tables tables = Tables.at(place);
    if (tables == null) {
      return List.of();
    }
    Context context = place.context();
    List<Expr> conjuncts = bounded(tables.conjuncts(), tables.all(), context);
    List<Tables.Outer> outer =
        Lists.update(
            tables.outer(),
            each -> {
              List<Expr> on = bounded(each.on(), tables.all(), context);
              return on == each.on() ? each : new Tables.Outer(each.rel(), on);
            });
    if (conjuncts == tables.conjuncts() && outer == tables.outer()) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    return List.of(
        new Equivalent(
            "bounded", tables.withConjuncts(conjuncts).withOuter(outer).build(place.needed())));
  }

  /** Returns the list itself if nothing is added, within the arms of an OR either. */
  private List<Expr> bounded(List<Expr> conjuncts, List<Rel> tables, Context context) {
    List<Expr> within =
        Lists.update(
            conjuncts,
            test ->
                Exprs.is(test, Kind.OR)
                    ? Exprs.mapOperands(
                        test,
                        arm -> {
                          List<Expr> terms = Exprs.conjuncts(List.of(arm));
                          List<Expr> more = bounded(terms, tables, context);
                          return more == terms ? arm : Exprs.and(more);
                        })
                    : test);
    List<Expr> added =
        Lists.filter(
            new LinkedHashSet<>(
                bounds(conjuncts, value -> Proofs.isIndexed(value, tables), context)),
            bound -> !conjuncts.contains(bound) && !comparesOwnColumns(bound, tables));
    return added.isEmpty() ? within : Lists.concat(added, within);
  }

  /** No index can search for a value of the very row that it is to find. */
  private static boolean comparesOwnColumns(Expr bound, List<Rel> tables) {
    Expr first = Exprs.is(bound, Kind.OR) ? bound.operands().get(0) : bound;
    return Exprs.is(first, Kind.COMPARE)
        && Lists.all(first.operands(), side -> !side.free().isEmpty())
        && Lists.any(
            tables, table -> table instanceof Scan && table.columns().covers(first.free()));
  }
}

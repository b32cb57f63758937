package dev.unknot.rule.range;

import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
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
  /** Each level reads all those below it again, and no database searches an index this deep. */
  private static final int MOST_NESTED_ORS = 8;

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
    List<Expr> conjuncts = bounded(tables.conjuncts(), 0, tables.all(), context);
    List<Tables.Outer> outer =
        Lists.update(
            tables.outer(),
            each -> {
              List<Expr> on = bounded(each.on(), 0, tables.all(), context);
              return on == each.on() ? each : new Tables.Outer(each.rel(), on);
            });
    List<Rel> inner =
        Lists.update(tables.inner(), table -> within(table, tables.conjuncts(), context));
    if (conjuncts == tables.conjuncts() && outer == tables.outer() && inner == tables.inner()) {
      return List.of();
    }
    Proofs.requireMovable(node, place);
    return List.of(
        new Equivalent(
            "bounded",
            tables
                .withInner(inner)
                .withConjuncts(conjuncts)
                .withOuter(outer)
                .build(place.needed())));
  }

  /** A grouping or a union, with the bounds that tests of its rows put on the rows below it. */
  private Rel within(Rel table, List<Expr> conjuncts, Context context) {
    Types types = context.types();
    if (table instanceof Aggregate groups && groups.isPlainlyGrouped()) {
      Tables inside = Tables.of(table.input());
      List<Item> keys =
          Lists.filter(
              groups.keys(),
              key ->
                  types.isIdentity(key.column().type())
                      || DatePart.of(inside.resolve(key.value()), context) != null);
      return table.withInput(below(table.input(), conjuncts, keys, context));
    }
    return table instanceof SetOp union && union.isUnionAll()
        ? table.mapInputs(
            branch ->
                below(
                    branch,
                    conjuncts,
                    Lists.filter(
                        Item.zip(table.output(), branch.output()),
                        pair -> pair.column().type().equals(types.of(pair.value()))),
                    context))
        : table;
  }

  private Rel below(Rel rows, List<Expr> conjuncts, List<Item> shown, Context context) {
    Columns known = Columns.of(Item.columns(shown));
    List<Expr> tests =
        Lists.filter(
            conjuncts,
            test -> !test.free().isEmpty() && known.covers(test.free()) && !test.hasSubquery());
    if (tests.isEmpty()) {
      return rows;
    }
    Tables inside = Tables.of(rows);
    List<Expr> added =
        added(
            inside.resolve(Exprs.substitute(tests, Item.definitions(shown))),
            inside.all(),
            context);
    return added.isEmpty()
        ? rows
        : Project.narrowing(inside.and(added).build(rows.columns()), rows.output());
  }

  private List<Expr> added(List<Expr> conjuncts, List<Rel> tables, Context context) {
    return Lists.filter(
        new LinkedHashSet<>(bounds(conjuncts, value -> Proofs.isIndexed(value, tables), context)),
        bound -> !conjuncts.contains(bound) && !comparesOwnColumns(bound, tables));
  }

  /** Returns the list itself if nothing is added, within the arms of an OR either. */
  private List<Expr> bounded(List<Expr> conjuncts, int depth, List<Rel> tables, Context context) {
    List<Expr> within =
        Lists.update(
            conjuncts,
            test ->
                Exprs.is(test, Kind.OR) && depth < MOST_NESTED_ORS
                    ? Exprs.mapOperands(
                        test,
                        arm -> {
                          List<Expr> terms = Exprs.conjuncts(List.of(arm));
                          List<Expr> more = bounded(terms, depth + 1, tables, context);
                          return more == terms ? arm : Exprs.and(more);
                        })
                    : test);
    List<Expr> added = added(conjuncts, tables, context);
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

package dev.unknot.rule.page;

import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Subquery;
import dev.unknot.rule.Cuts;
import dev.unknot.rule.Place;
import dev.unknot.rule.Tables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sort with a cut, taken apart.
 *
 * @param tables what it sorts, below the select lists that the order does not rest on
 * @param keys its sort keys, over those tables
 * @param lists those select lists, the lowest first
 */
record Page(Order order, Place place, Tables tables, List<Expr> keys, List<Project> lists) {
  /** Whether it only sorts and cuts, and is run once. */
  static boolean isPlain(Order order) {
    return order.cut().limit() != null
        && !order.cut().withTies()
        && !order.keys().isEmpty()
        && order.distinctOn().isEmpty()
        && order.free().isEmpty()
        && !Rels.hasSubquery(order);
  }

  /** Null if the order rests on something that may not be computed twice. */
  static @Nullable Page of(Order order, Place place) {
    List<Expr> keys = order.keys();
    List<Project> lists = new ArrayList<>();
    Rel rows = order.input();
    while (rows instanceof Project list) {
      List<Expr> below = Exprs.substitute(keys, Item.definitions(list.items()));
      if (Lists.any(below, Expr::hasSubquery) || Lists.any(list.expressions(), Place::isRandom)) {
        break;
      }
      lists.add(0, list);
      keys = below;
      rows = list.input();
    }
    Tables tables = Tables.of(rows).narrowed();
    List<Expr> resolved = tables.resolve(keys);
    return Lists.any(resolved, key -> key.free().isEmpty() || Place.isRandom(key))
        ? null
        : new Page(order, place, tables, resolved, lists);
  }

  Context context() {
    return place.context();
  }

  /** The columns of the tables that are read above the cut. */
  Columns shown() {
    return tables.behind(given());
  }

  private Columns given() {
    return lists.isEmpty()
        ? place.needed().plus(Columns.readBy(order.keys()))
        : Columns.readBy(lists.get(0).expressions());
  }

  /** Whether a select list has subqueries that would also run for rows outside the page. */
  boolean hasCostlyList() {
    Place reader = place.reader();
    boolean early = order.cut().offset() != null || context().has(Strategy.PROJECTS_BEFORE_SORTING);
    return Lists.any(lists, Page::isCostly)
        || (early && reader != null && reader.node() instanceof Project list && isCostly(list));
  }

  private static boolean isCostly(Project list) {
    return Lists.any(Exprs.subqueries(list.expressions()), Subquery::isCorrelated);
  }

  /** A cut that keeps the skipped rows too; null if its size is not known. */
  Order.@Nullable Cut cutFromStart() {
    return Cuts.fromStart(order.cut(), context());
  }

  /**
   * The page, from other tables that have its rows.
   *
   * @param cuts whether they may have further rows
   */
  Rel over(Tables others, boolean cuts) {
    List<Column> given = List.copyOf(given());
    List<Expr> values = tables.resolve(given);
    Rel rel =
        values.equals(given)
            ? others.build()
            : new Project(others.build(), Item.zip(given, values));
    for (Project list : lists) {
      rel = list.withInput(rel);
    }
    return new Order(rel, order.keys(), order.directions(), cuts ? order.cut() : Order.Cut.NONE);
  }
}

package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Scope.Column;
import java.util.ArrayList;
import java.util.List;

/** Calls of aggregate and window functions. */
final class Aggregates {
  private final Generation g;

  Aggregates(Generation generation) {
    this.g = generation;
  }

  /** Always has an aggregate of these rows in it, whatever the type. */
  Sql aggregate(Type type, Scope input) {
    Scope rows = g.withinAggregateOrJoin(input);
    if (type == Type.INT) {
      return integer(rows);
    } else if (type == Type.NUMBER) {
      return number(rows);
    } else if (type == Type.TRUTH) {
      return sql("({} {} {})", integer(rows), g.predicates.operator(), g.values.literal(Type.INT));
    } else if (!type.isExact() || rows.ofType(type).isEmpty()) {
      return sql("CASE WHEN {} > 1 THEN {} END", integer(rows), g.values.literal(type));
    }
    String name = type == Type.DECIMAL ? g.dice.pick("SUM", "SUM", "MIN", "MAX") : extreme();
    return call(name, argument(type, rows), rows);
  }

  /** An integer window function that gives one answer however ties fall. */
  Sql window(Source source) {
    Scope rows = source.scope();
    List<Sql> keys = g.dice.several(1, 2, () -> g.dice.pick(rows.columns()).sql());
    Sql partition = g.dice.percent(80) ? sql("PARTITION BY {} ", Sql.anyOf(", ", keys)) : Sql.EMPTY;
    Sql order = g.blocks.sortKey(g.dice.pick(rows.columns()).sql());
    List<Sql> total = new ArrayList<>(List.of(order));
    source.uniqueKey().forEach(column -> total.add(column.sql()));
    Sql totalOrder = sql("{}ORDER BY {}", partition, Sql.allOf(", ", total));
    boolean unique = !source.uniqueKey().isEmpty();
    Sql operand = g.dice.pick(rows.ofType(Type.INT)).sql();
    Sql call = sql("{}({})", g.dice.pick("SUM", "COUNT", "MIN", "MAX"), operand);
    return g.dice.choose(
        option(4, () -> sql("{} OVER ({})", call, partition)),
        option(2, () -> sql("{} OVER ({}ORDER BY {})", call, partition, order)),
        option(
            3,
            () ->
                sql(
                    "{}() OVER ({}ORDER BY {})",
                    g.dice.pick("RANK", "DENSE_RANK"),
                    partition,
                    order)),
        option(unique, 3, () -> sql("ROW_NUMBER() OVER ({})", totalOrder)),
        option(unique, 1, () -> sql("LAG({}) OVER ({})", operand, totalOrder)),
        option(unique, 1, () -> sql("{} OVER ({} ROWS 1 PRECEDING)", call, totalOrder)));
  }

  private Sql integer(Scope rows) {
    return g.dice.choose(
        option(g.constructs.areWanted(), 30, () -> g.constructs.collected(rows)),
        option(30, () -> call("COUNT", new Sql.Text("*"), rows)),
        option(10, () -> call("COUNT", g.dice.pick(rows.columns()).sql(), rows)),
        option(4, () -> call("COUNT", argument(Type.INT, rows), rows)),
        option(7, () -> call("COUNT", sql("DISTINCT {}", g.dice.pick(rows.columns()).sql()), rows)),
        option(22, () -> call("SUM", argument(Type.INT, rows), rows)),
        option(2, () -> call("SUM", sql("DISTINCT {}", argument(Type.INT, rows)), rows)),
        option(25, () -> call(extreme(), argument(Type.INT, rows), rows)));
  }

  private Sql number(Scope rows) {
    Type operand =
        !rows.ofType(Type.DECIMAL).isEmpty() && g.dice.percent(50) ? Type.DECIMAL : Type.INT;
    // A computed NUMBER may be an inexact quotient, whose sum depends on the order of rows.
    List<Column> stored = rows.matching(c -> c.type() == Type.NUMBER && c.isStored());
    return g.dice.choose(
        option(10, () -> call("AVG", argument(operand, rows), rows)),
        option(2, () -> sql("(0.5 * {})", call("AVG", argument(operand, rows), rows))),
        option(
            2, () -> sql("({} / NULLIF(COUNT(*), 0))", call("SUM", argument(operand, rows), rows))),
        option(
            g.database == Database.SQLITE, 2, () -> call("TOTAL", argument(operand, rows), rows)),
        option(
            !stored.isEmpty(),
            6,
            () -> call(g.dice.pick("SUM", "AVG"), g.dice.pick(stored).sql(), rows)));
  }

  /** Keeps a column of these rows, since an aggregate of outer columns is the outer query's. */
  private Sql argument(Type type, Scope rows) {
    Sql column = g.dice.pick(rows.ofType(type)).sql();
    if (rows.outer() == null && g.mayAggregateSubqueries() && g.wantsSubquery(15)) {
      return g.subqueries.scalar(type, rows).or(column);
    }
    return g.dice.percent(g.takesRisks ? 45 : 20) ? g.values.around(column, type, rows) : column;
  }

  private Sql call(String name, Sql argument, Scope rows) {
    Sql call = sql("{}({})", name, argument);
    if (!g.dice.percent(5) || !g.has(Feature.AGGREGATE_FILTER)) {
      return call;
    }
    Sql column = g.dice.pick(rows.ofType(Type.INT)).sql();
    return sql(
            "{} FILTER (WHERE {} {} {})",
            call,
            column,
            g.predicates.operator(),
            g.values.leaf(Type.INT, rows))
        .or(call);
  }

  private String extreme() {
    return g.dice.pick("MIN", "MAX");
  }
}

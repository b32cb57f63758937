package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.fuzz.generate.Blocks.Relation;
import dev.unknot.it.fuzz.generate.Scope.Column;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;

/** Whole statements, each with one right answer. */
public final class QueryGenerator {
  private final Generation g;

  /** An item of the outermost select list. */
  private record Item(Sql sql, Type type) {}

  private QueryGenerator(Generation generation) {
    this.g = generation;
  }

  public static Sql generate(Schema schema, Profile profile, long seed) {
    if (profile == Profile.APPLICATION) {
      return new ApplicationQueries(schema.database(), new Dice(seed)).statement();
    }
    return new QueryGenerator(new Generation(schema, profile, seed)).statement();
  }

  private Sql statement() {
    Sql with = g.dice.percent(g.favoursDerivedTables() ? 20 : 8) ? with() : Sql.EMPTY;
    Sql body =
        switch (g.profile) {
          case UNNEST ->
              select(
                  g.sources.joined(g.dice.percent(75) ? 1 : 2, null), g.dice.percent(80) ? 1 : 2);
          case COMBINE ->
              g.dice.choose(
                  option(
                      55,
                      () ->
                          select(
                              g.sources.joined(g.dice.percent(85) ? 1 : 2, null),
                              g.dice.between(2, 4))),
                  option(17, this::headlineFigures),
                  option(16, this::oneRowBlocks),
                  option(12, this::unionOfAggregates));
          case INFER, APPLICATION ->
              select(filteredJoin(g.dice.percent(80) ? 2 : g.dice.between(1, 3)), 0);
          case MIXED, SENDERS -> select(filteredJoin(g.dice.between(1, 2)), g.dice.between(1, 2));
        };
    return sql("{}{}", with, body);
  }

  private Sql with() {
    List<Sql> definitions = new ArrayList<>();
    for (int i = g.dice.percent(75) ? 1 : 2; i > 0; i--) {
      Relation relation;
      do {
        relation = g.blocks.table(null);
      } while (!g.has(Feature.EXCEPT_IN_CTE)
          && relation.sql().toQuery().sql().matches(".* (EXCEPT|INTERSECT) .*"));
      String name = "w" + (definitions.size() + 1);
      definitions.add(sql("{} AS ({})", name, relation.sql()));
      g.tables.add(Table.computed(name, relation.fields()));
    }
    return sql("WITH {} ", Sql.anyOf(", ", definitions)).optional();
  }

  private Source filteredJoin(int items) {
    Source source = g.sources.joined(items, null);
    long seed = g.dice.seed();
    List<Sql> filters =
        new ArrayList<>(List.of(g.replay(seed, () -> g.predicates.predicate(source.scope()))));
    if (g.wantsOrnament(35)) {
      filters.add(g.predicates.predicate(source.scope()));
    }
    if (g.dice.percent(8)) {
      // The same filter again: redundant, unless it has markers.
      filters.add(g.replay(seed, () -> g.predicates.predicate(source.scope())));
    }
    return source.and(filters);
  }

  /** A block with at least this many subqueries, each in a place of its own choosing. */
  private Sql select(Source start, int subqueries) {
    Source source = start;
    if (subqueries > 0 && g.has(Feature.LATERAL) && g.dice.percent(8)) {
      source = g.sources.withLateral(source);
    }
    if (source.conjuncts().isEmpty() && g.wantsOrnament(50)) {
      source = source.and(List.of(g.predicates.predicate(source.scope())));
    }
    Scope rows = source.scope();
    boolean grouped = g.dice.percent(18);
    List<Column> keys =
        g.dice.several(
            grouped && g.dice.percent(80) ? 1 : 0,
            grouped ? 2 : 0,
            () -> g.dice.pick(rows.columns()));
    Scope above = grouped ? rows.groupedBy(keys) : rows;

    List<Item> items = g.dice.several(1, 3, () -> item(above));
    if (grouped) {
      items.add(new Item(g.aggregates.aggregate(Type.INT, rows), Type.INT));
    }
    List<Sql> having = new ArrayList<>();
    List<Sql> sortKeys = new ArrayList<>();
    for (int i = 0; i < subqueries; i++) {
      switch (place(grouped)) {
        case SELECT -> items.add(subqueryItem(above));
        case WHERE -> source = source.and(List.of(g.subqueries.condition(rows)));
        case ON -> source = leftJoinOnSubquery(source, items, grouped);
        case HAVING -> having.add(g.subqueries.condition(above));
        case ORDER_BY -> sortKeys.add(g.blocks.sortKey(g.subqueries.scalar(Type.INT, above)));
        case AGGREGATE -> {
          String name = g.dice.pick("SUM", "COUNT", "MAX");
          items.add(new Item(sql("{}({})", name, g.subqueries.scalar(Type.INT, rows)), Type.INT));
        }
      }
    }
    Sql clauses =
        sql(
            "{}{}{}",
            source.shuffled(g.dice).clauses(),
            keys.isEmpty() ? Sql.EMPTY : g.blocks.groupBy(keys),
            having.isEmpty()
                ? Sql.EMPTY
                : sql(" HAVING {}", Sql.anyOf(" AND ", having)).optional());
    return finish(items, clauses, sortKeys, !grouped);
  }

  private enum Place {
    SELECT,
    WHERE,
    ON,
    HAVING,
    ORDER_BY,
    AGGREGATE
  }

  private Place place(boolean grouped) {
    return g.dice.choose(
        option(grouped ? 20 : 52, () -> Place.SELECT),
        option(grouped ? 20 : 38, () -> Place.WHERE),
        option(5, () -> Place.ON),
        option(grouped, 30, () -> Place.HAVING),
        option(5, () -> Place.ORDER_BY),
        option(grouped && g.mayAggregateSubqueries(), 20, () -> Place.AGGREGATE));
  }

  /** Joins a projection with names of its own, so that bare names stay unambiguous. */
  private Source leftJoinOnSubquery(Source source, List<Item> items, boolean grouped) {
    String alias = g.newAlias();
    Column key = new Column(alias, "k", Type.INT, null);
    List<Column> columns = new ArrayList<>(source.scope().columns());
    columns.addAll(List.of(key, key, key));
    Sql on =
        Sql.anyOf(
            " AND ",
            List.of(
                sql("{} = {}", key.sql(), g.dice.pick(source.scope().ofType(Type.INT)).sql()),
                g.subqueries.condition(Scope.of(columns, null))));
    items.add(new Item(grouped ? sql("COUNT({})", key.sql()) : key.sql(), Type.INT));
    Sql from =
        sql(
            "{} {} (SELECT {} AS k FROM {}) {} ON {}",
            source.from(),
            g.dice.pick("LEFT JOIN", "LEFT JOIN", "JOIN", "RIGHT JOIN"),
            g.dice.pick("id", "a"),
            g.dice.pick("t1", "t2", "t3"),
            alias,
            on);
    return new Source(from.or(source.from()), source.conjuncts(), source.scope(), List.of());
  }

  private Item item(Scope scope) {
    Type type = g.values.someType(scope);
    return new Item(g.values.value(type, scope), type);
  }

  private Item subqueryItem(Scope scope) {
    if (g.dice.percent(g.profile == Profile.COMBINE ? 15 : 35)) {
      Sql condition = g.subqueries.condition(scope);
      return g.dice.percent(65)
          ? new Item(sql("({})", condition), Type.TRUTH)
          : new Item(sql("CASE WHEN {} THEN 1 ELSE 0 END", condition), Type.INT);
    }
    Type type = g.dice.percent(12) ? Type.NUMBER : g.values.someType(scope);
    Sql subquery = g.subqueries.scalar(type, scope);
    return new Item(g.dice.percent(22) ? g.values.around(subquery, type, scope) : subquery, type);
  }

  /** Subqueries without a FROM around them. */
  private Sql headlineFigures() {
    return finish(
        g.dice.several(2, 5, () -> subqueryItem(Scope.EMPTY)), Sql.EMPTY, List.of(), false);
  }

  private Sql oneRowBlocks() {
    List<Sql> blocks = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (int i = g.dice.between(2, 4); i > 0; i--) {
      Source member = g.subqueries.member(null);
      List<Field> fields = aggregateFields(member);
      Source block = g.sources.derived(new Relation(g.blocks.oneRow(member, fields), fields), null);
      blocks.add(block.from());
      columns.addAll(block.scope().columns());
    }
    if (g.dice.percent(25)) {
      Source table = g.sources.stored(g.dice.pick(g.tables), null);
      blocks.add(g.dice.between(0, blocks.size()), table.from());
      columns.addAll(table.scope().columns());
    }
    Scope scope = Scope.of(columns, null);
    List<Sql> filters = g.dice.percent(15) ? List.of(g.predicates.predicate(scope)) : List.of();
    Source source =
        new Source(Sql.anyOf(g.dice.pick(", ", " CROSS JOIN "), blocks), filters, scope, List.of());
    List<Item> items = new ArrayList<>(List.of(item(scope)));
    columns.forEach(column -> items.add(new Item(column.sql(), column.type())));
    return finish(items, source.clauses(), List.of(), true);
  }

  private Sql unionOfAggregates() {
    List<Field> fields = aggregateFields(g.subqueries.member(null));
    boolean labelled = g.dice.percent(70);
    List<Sql> branches = new ArrayList<>();
    for (int i = g.dice.between(2, 4); i > 0; i--) {
      Source member = g.subqueries.member(null);
      List<Sql> items =
          new ArrayList<>(labelled ? List.of(sql("'branch {}' AS kind", i)) : List.of());
      fields.forEach(
          f -> items.add(Blocks.named(g.aggregates.aggregate(f.type(), member.scope()), f)));
      branches.add(
          g.dice.percent(10) && !labelled
              ? g.blocks.grouped(member, fields)
              : sql(
                  "SELECT {}{}{}",
                  Sql.allOf(", ", items),
                  member.clauses(),
                  g.blocks.having(member.scope().groupedBy(List.of()), 8)));
    }
    return Sql.anyOf(" UNION ALL ", branches);
  }

  private List<Field> aggregateFields(Source member) {
    List<Field> fields = new ArrayList<>(List.of(new Field("a", Type.INT, "")));
    if (g.dice.percent(50)) {
      fields.add(
          new Field("b", g.dice.percent(30) ? Type.NUMBER : g.values.someType(member.scope()), ""));
    }
    return fields;
  }

  /** Adds labels, DISTINCT, ORDER BY and LIMIT. Any ORDER BY ends with every column. */
  private Sql finish(List<Item> items, Sql clauses, List<Sql> leadingSortKeys, boolean mayStar) {
    boolean exact = items.stream().allMatch(item -> item.type().isExact());
    boolean sorted = !leadingSortKeys.isEmpty() || g.dice.percent(25);
    List<Sql> list = new ArrayList<>();
    List<Sql> sortKeys = new ArrayList<>();
    for (Item item : items) {
      int position = list.size() + 1;
      boolean aliased = g.dice.percent(75);
      list.add(aliased ? sql("{} AS r{}", item.sql(), position) : item.sql());
      sortKeys.add(g.blocks.sortKey(sql(aliased && g.dice.percent(50) ? "r{}" : "{}", position)));
    }
    if (g.dice.between(1, 200) == 1) {
      list.add(new Sql.Text("no_such_column"));
    }
    if (!sorted && mayStar && g.dice.percent(6)) {
      list.add(0, new Sql.Text("*"));
      exact = false;
    }
    boolean distinct = exact && leadingSortKeys.isEmpty() && g.dice.percent(8);
    Sql select =
        sql(
            "SELECT {}{}{}",
            distinct ? new Sql.Text("DISTINCT ").optional() : Sql.EMPTY,
            Sql.anyOf(", ", list),
            clauses);
    if (!sorted) {
      return select;
    }
    Sql leading =
        leadingSortKeys.isEmpty()
            ? Sql.EMPTY
            : sql("{}, ", Sql.anyOf(", ", leadingSortKeys)).optional();
    Sql order = sql(" ORDER BY {}{}", leading, Sql.allOf(", ", g.dice.shuffled(sortKeys)));
    if (exact) {
      Sql limit = g.dice.percent(45) ? g.blocks.limit(g.dice.between(1, 5)).optional() : Sql.EMPTY;
      order = sql("{}{}{}", order, limit, Sql.Flag.ORDERED);
    }
    return sql("{}{}", select, order.optional());
  }
}

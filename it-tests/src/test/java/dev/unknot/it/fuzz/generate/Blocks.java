package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.answer.Parameter;
import dev.unknot.it.fuzz.generate.Scope.Column;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** SELECT blocks with given columns, to stand within a statement. */
final class Blocks {
  private final Generation g;

  /** A query and its columns. */
  record Relation(Sql sql, List<Field> fields) {}

  Blocks(Generation generation) {
    this.g = generation;
  }

  /** A query to stand in FROM or WITH. Its names are those of stored columns, in another order. */
  Relation table(Scope outer) {
    Source source = g.sources.filtered(outer);
    List<String> names = g.dice.shuffled(List.of("id", "a", "b", "c"));
    List<Field> fields = new ArrayList<>();
    for (String name : names.subList(0, g.dice.between(2, 3))) {
      Type type = fields.isEmpty() ? Type.INT : g.values.someType(source.scope());
      fields.add(new Field(name, g.dice.percent(4) && !fields.isEmpty() ? Type.NUMBER : type, ""));
    }
    return new Relation(rows(source, fields, false), fields);
  }

  /** Unnamed columns. */
  static List<Field> fields(List<Type> types) {
    return types.stream().map(type -> new Field("", type, "")).toList();
  }

  /** A query of any shape, with any number of rows. */
  Sql rows(Source source, List<Field> fields, boolean underIn) {
    boolean mayLimit = (!underIn || g.has(Feature.LIMIT_UNDER_IN)) && g.mayLimit(source);
    boolean mayWindow = !underIn || g.has(Feature.WINDOW_UNDER_IN);
    boolean mayExcept = !underIn || g.has(Feature.EXCEPT_UNDER_IN);
    boolean exact = fields.stream().allMatch(field -> field.type().isExact());
    boolean hasInt = fields.stream().anyMatch(field -> field.type() == Type.INT);
    boolean mayAggregate =
        !underIn
            || g.has(Feature.AGGREGATED_DATE_UNDER_IN)
            || fields.stream().noneMatch(field -> field.type() == Type.DATE);
    boolean named = !fields.get(0).name().isEmpty();
    return g.dice.choose(
        option(named ? 25 : 62, () -> plain("", source, fields)),
        option(exact, named ? 10 : 5, () -> plain("DISTINCT ", source, fields)),
        option(mayAggregate, named ? 28 : 10, () -> grouped(source, fields)),
        option(mayAggregate, 4, () -> oneRow(source, fields)),
        option(hasInt && mayWindow, named ? 14 : 4, () -> windowed(source, fields)),
        option(exact && mayLimit, 7, () -> limited(source, fields)),
        option(named ? 12 : 8, () -> setOperation(source, fields, exact, exact && mayExcept)));
  }

  Sql plain(String quantifier, Source source, List<Field> fields) {
    return sql("SELECT {}{}{}", quantifier, items(source.scope(), fields), source.clauses());
  }

  /** An aggregate without GROUP BY. Its HAVING, if any, can take the row away. */
  Sql oneRow(Source source, List<Field> fields) {
    Scope above = source.scope().groupedBy(List.of());
    List<Sql> items = new ArrayList<>();
    for (Field field : fields) {
      Sql item = g.aggregates.aggregate(field.type(), source.scope());
      items.add(
          named(g.dice.percent(15) ? g.values.around(item, field.type(), above) : item, field));
    }
    return sql("SELECT {}{}{}", Sql.anyOf(", ", items), source.clauses(), having(above, 6));
  }

  Sql grouped(Source source, List<Field> fields) {
    List<Column> keys = new ArrayList<>();
    List<Sql> items = new ArrayList<>();
    for (Field field : fields) {
      List<Column> candidates = source.scope().ofType(field.type());
      boolean isKey =
          field.type().isExact()
              && !candidates.isEmpty()
              && g.dice.percent(keys.isEmpty() ? 80 : 30);
      if (isKey) {
        keys.add(g.dice.pick(candidates));
      }
      Sql item =
          isKey
              ? keys.get(keys.size() - 1).sql()
              : g.aggregates.aggregate(field.type(), source.scope());
      items.add(named(item, field));
    }
    if (keys.isEmpty() || g.dice.percent(10)) {
      keys.add(g.dice.pick(source.scope().columns()));
    }
    return sql(
        "SELECT {}{}{}{}",
        Sql.anyOf(", ", items),
        source.clauses(),
        groupBy(keys),
        having(source.scope().groupedBy(keys), 25));
  }

  Sql groupBy(List<Column> keys) {
    Sql list = Sql.allOf(", ", keys.stream().distinct().map(Column::sql).toList());
    Sql plain = sql(" GROUP BY {}", list);
    return g.dice.percent(8) && g.has(Feature.ROLLUP)
        ? sql(" GROUP BY {}({})", g.dice.pick("ROLLUP", "CUBE"), list).or(plain)
        : plain;
  }

  Sql having(Scope above, int percent) {
    return g.dice.percent(percent)
        ? sql(" HAVING {}", g.predicates.predicate(above)).optional()
        : Sql.EMPTY;
  }

  /** ORDER BY so that rows which tie look the same. All the fields must be exact. */
  Sql totalOrder(Source source, int fieldCount) {
    List<Sql> keys = new ArrayList<>();
    if (g.dice.percent(70)) {
      keys.add(sortKey(g.dice.pick(source.scope().columns()).sql()));
    }
    if (!source.uniqueKey().isEmpty() && g.dice.percent(85)) {
      source.uniqueKey().forEach(column -> keys.add(sortKey(column.sql())));
    } else {
      IntStream.rangeClosed(1, fieldCount).forEach(i -> keys.add(sortKey(sql("{}", i))));
    }
    return sql(" ORDER BY {}", Sql.allOf(", ", keys));
  }

  Sql sortKey(Sql key) {
    String direction = g.dice.pick("", "", " DESC");
    String nulls =
        g.dice.percent(15) && g.has(Feature.NULLS_FIRST)
            ? g.dice.pick(" NULLS FIRST", " NULLS LAST")
            : "";
    return sql("{}{}", key, new Sql.Text(direction + nulls).optional());
  }

  Sql limit(int rows) {
    Sql count = sql("{}", rows);
    if (g.dice.percent(20) && g.hasMarkers) {
      count = new Sql.Marker(new Parameter("int", String.valueOf(rows))).or(count);
    }
    Sql offset =
        g.dice.percent(20) ? sql(" OFFSET {}", g.dice.between(0, 2)).optional() : Sql.EMPTY;
    return sql(" LIMIT {}{}", count, offset);
  }

  static Sql named(Sql item, Field field) {
    return field.name().isEmpty() ? item : sql("{} AS {}", item, field.name());
  }

  private Sql items(Scope scope, List<Field> fields) {
    return Sql.anyOf(
        ", ", fields.stream().map(f -> named(g.values.value(f.type(), scope), f)).toList());
  }

  private Sql windowed(Source source, List<Field> fields) {
    Field last =
        fields.stream().filter(f -> f.type() == Type.INT).reduce((a, b) -> b).orElseThrow();
    List<Sql> items = new ArrayList<>();
    for (Field field : fields) {
      Sql plain = g.values.leaf(field.type(), source.scope());
      items.add(named(field == last ? g.aggregates.window(source).or(plain) : plain, field));
    }
    return sql("SELECT {}{}", Sql.anyOf(", ", items), source.clauses());
  }

  private Sql limited(Source source, List<Field> fields) {
    Sql cut =
        g.dice.percent(15) && g.has(Feature.FETCH_WITH_TIES)
            ? sql(
                " ORDER BY {} FETCH FIRST {} ROWS WITH TIES",
                sortKey(g.dice.pick(source.scope().columns()).sql()),
                g.dice.between(1, 3))
            : sql(
                "{}{}",
                totalOrder(source, fields.size()),
                limit(g.dice.percent(5) ? 0 : g.dice.between(1, 4)));
    return sql("{}{}", plain("", source, fields), cut.optional());
  }

  private Sql setOperation(Source source, List<Field> fields, boolean exact, boolean mayExcept) {
    Source other = g.sources.filtered(g.dice.percent(70) ? source.scope().outer() : null);
    Sql right = g.dice.percent(80) ? plain("", other, fields) : grouped(other, fields);
    String operator =
        g.dice.choose(
            option(4, () -> "UNION ALL"),
            option(exact, 3, () -> "UNION"),
            option(mayExcept, 4, () -> g.dice.pick("EXCEPT", "INTERSECT")),
            option(
                mayExcept && g.has(Feature.INTERSECT_ALL),
                1,
                () -> g.dice.pick("EXCEPT ALL", "INTERSECT ALL")));
    Sql left =
        operator.startsWith("UNION") || g.has(Feature.NOT_NULL_BEFORE_EXCEPT)
            ? plain("", source, fields)
            : nullable(source, fields);
    return sql("{} {} {}", left, operator, right).or(left, right);
  }

  private Sql nullable(Source source, List<Field> fields) {
    List<Sql> items = new ArrayList<>();
    for (Field field : fields) {
      Sql value = g.values.value(field.type(), source.scope());
      items.add(named(sql("CASE WHEN TRUE THEN {} END", value), field));
    }
    return sql("SELECT {}{}", Sql.anyOf(", ", items), source.clauses());
  }
}

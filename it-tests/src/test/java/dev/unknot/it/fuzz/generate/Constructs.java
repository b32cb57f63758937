package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Blocks.Relation;
import dev.unknot.it.fuzz.generate.Scope.Column;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;

/** What mappers and analysts write beside plain SQL. Only {@link Profile#SENDERS} has these. */
final class Constructs {
  private final Generation g;

  Constructs(Generation generation) {
    this.g = generation;
  }

  boolean areWanted() {
    return g.profile == Profile.SENDERS && g.database != Database.SPARK;
  }

  /** Another date, from a date. */
  Sql shifted(Sql date) {
    return sql(
        switch (g.database) {
          case POSTGRES ->
              g.dice.pick(
                  "({} + 1)",
                  "({} - 29)",
                  "CAST(DATE_TRUNC('month', {}) AS DATE)",
                  "DATE({} + INTERVAL '1 month')");
          case MARIADB, MYSQL ->
              g.dice.pick(
                  "({} + INTERVAL 1 DAY)",
                  "DATE_SUB({}, INTERVAL 1 MONTH)",
                  "LAST_DAY({})",
                  "DATE({} + INTERVAL 25 HOUR)");
          case SQLITE -> g.dice.pick("DATE({}, '+1 day')", "STRFTIME('%Y-%m-01', {})");
          default -> g.dice.pick("({} + INTERVAL '1' DAY)", "DATE_TRUNC(MONTH, {})", "({} + 1)");
        },
        date);
  }

  /** The same integer, by way of JSON, an array or a text. */
  Sql roundabout(Sql integer) {
    return sql(
        switch (g.database) {
          case POSTGRES ->
              g.dice.pick(
                  "(JSONB_BUILD_OBJECT('k', {}) ->> 'k')::bigint",
                  "(ARRAY[{}])[1]",
                  "LENGTH({}::text || 'x')");
          case MYSQL -> "JSON_LENGTH(JSON_ARRAY({}, 1))";
          default -> "COALESCE({}, NULL)";
        },
        sql("({})", integer));
  }

  /** An integer from an aggregate that collects its rows, whatever their order. */
  Sql collected(Scope rows) {
    Sql member = g.dice.pick(rows.ofType(Type.INT)).sql();
    return switch (g.database) {
      case POSTGRES ->
          g.dice.choose(
              option(
                  2,
                  () -> sql("CARDINALITY(ARRAY_AGG({}{}))", g.dice.pick("", "DISTINCT "), member)),
              option(2, () -> sql("LENGTH(STRING_AGG({}::text, ','))", member)),
              option(1, () -> sql("JSONB_ARRAY_LENGTH(COALESCE(JSONB_AGG({}), '[]'))", member)),
              option(2, () -> sql("(ARRAY_AGG({} ORDER BY {} DESC))[1]", member, member)));
      case MYSQL ->
          sql(g.dice.pick("JSON_LENGTH(JSON_ARRAYAGG({}))", "LENGTH(GROUP_CONCAT({}))"), member);
      case H2 -> sql(g.dice.pick("CARDINALITY(ARRAY_AGG({}))", "LENGTH(LISTAGG({}, ','))"), member);
      default -> sql("LENGTH(GROUP_CONCAT({}))", member);
    };
  }

  /** On PostgreSQL, an integer subquery that relies on the order of a sorted input. */
  Sql firstCollected(Scope scope) {
    Source source = g.sources.filtered(scope);
    Sql sorted =
        sql(
            "{} ORDER BY 1{}{}",
            g.blocks.plain("", source, List.of(new Field("a", Type.INT, ""))),
            g.dice.pick("", " DESC"),
            g.dice.pick("", "", " LIMIT 2"));
    String alias = g.newAlias();
    return g.dice.choose(
        option(1, () -> sql("(ARRAY({}))[{}]", sorted, g.dice.between(1, 2))),
        option(1, () -> sql("(SELECT (ARRAY_AGG({}.a))[1] FROM ({}) {})", alias, sorted, alias)),
        option(
            1,
            () ->
                sql(
                    "(SELECT (JSON_AGG({}) -> 0 ->> 'a')::numeric::bigint FROM ({}) {})",
                    alias,
                    sorted,
                    alias)));
  }

  /** A test under a collation of its own. */
  Sql collated(Sql text, Sql other) {
    String collation =
        switch (g.database) {
          case POSTGRES -> "\"C\"";
          case SQLITE -> "NOCASE";
          default -> "utf8mb4_bin";
        };
    return sql("{} COLLATE {} {} {}", text, collation, g.predicates.operator(), other);
  }

  boolean hasTableFunctions() {
    return areWanted() && g.database != Database.H2;
  }

  /** The rows of a source, each with the few integers that a function gives for it. */
  Source withTableFunction(Source left) {
    String alias = g.newAlias();
    List<Column> integers = left.scope().ofType(Type.INT);
    List<Column> stored = integers.stream().filter(Column::isStored).toList();
    Sql one = stored.isEmpty() ? sql("1") : g.dice.pick(stored).sql();
    Sql function =
        switch (g.database) {
          case POSTGRES ->
              g.dice.choose(
                  option(1, () -> sql("GENERATE_SERIES(1, {} % 3) {} (val)", one, alias)),
                  option(1, () -> sql("UNNEST(ARRAY[{}, 2]) {} (val)", one, alias)),
                  option(
                      1,
                      () ->
                          sql(
                              "UNNEST(ARRAY[{}, 2]) WITH ORDINALITY {} (member, val)",
                              one,
                              alias)));
          case SQLITE -> sql("JSON_EACH(JSON_ARRAY({}, 2)) {}", one, alias);
          default ->
              sql(
                  "JSON_TABLE(CONCAT('[', {}, ', 2]'), '$[*]' COLUMNS (val INT PATH '$')) {}",
                  one,
                  alias);
        };
    Column value =
        new Column(alias, g.database == Database.SQLITE ? "value" : "val", Type.INT, null);
    List<Column> columns = new ArrayList<>(left.scope().columns());
    columns.addAll(List.of(value, value));
    Sql from =
        g.database == Database.POSTGRES && g.dice.percent(30)
            ? sql("{} LEFT JOIN {} ON TRUE", left.from(), function)
            : sql("{} CROSS JOIN {}", left.from(), function);
    return new Source(
        from.or(left.from()), left.conjuncts(), Scope.of(columns, left.scope().outer()), List.of());
  }

  /** On PostgreSQL, a table whose select list gives rows, or keeps the first of each kind. */
  Relation table(Scope outer) {
    Source source = g.sources.filtered(outer);
    Sql key = g.dice.pick(source.scope().ofType(Type.INT)).sql();
    Sql other = g.dice.pick(source.scope().ofType(Type.INT)).sql();
    Sql select =
        g.dice.choose(
            option(
                2,
                () ->
                    sql(
                        "SELECT {} AS id, GENERATE_SERIES(1, {} % 3) AS a{}",
                        g.values.value(Type.INT, source.scope()), other, source.clauses())),
            option(
                1,
                () ->
                    sql(
                        "SELECT UNNEST(ARRAY[{}, {}]) AS id, COUNT(*) AS a{} GROUP BY 1",
                        key,
                        other,
                        source.clauses())),
            option(
                2,
                () ->
                    sql(
                        "SELECT DISTINCT ON (1) {} AS id, {} AS a{} ORDER BY 1, 2 DESC",
                        key,
                        other,
                        source.clauses())));
    return new Relation(
        select, List.of(new Field("id", Type.INT, ""), new Field("a", Type.INT, "")));
  }
}

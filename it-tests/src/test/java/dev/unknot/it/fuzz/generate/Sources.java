package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Correlations.Pair;
import dev.unknot.it.fuzz.generate.Scope.Column;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tables, derived tables and joins. */
final class Sources {
  private final Generation g;

  Sources(Generation generation) {
    this.g = generation;
  }

  /** With up to one filter, and tied to the outer scope unless that is null. */
  Source filtered(Scope outer) {
    int items = g.dice.choose(option(78, () -> 1), option(20, () -> 2), option(2, () -> 3));
    Source source = joined(items, outer);
    if (!source.from().has(Sql.Flag.CORRELATED) || g.dice.percent(50)) {
      source = source.and(g.correlations.conjuncts(source.scope()));
    }
    if (outer != null && g.wantsSubquery(75)) {
      return source.and(List.of(g.subqueries.condition(source.scope())));
    }
    return g.wantsOrnament(50)
        ? source.and(List.of(g.predicates.predicate(source.scope())))
        : source;
  }

  /**
   * One of a family: the same for the same seed, but for its spelling and any filter of its own.
   */
  Source member(long family, Scope outer, int percentWithOwnFilter) {
    Source base = g.replay(family, () -> filtered(g.dice.percent(50) ? outer : null));
    if (g.dice.percent(percentWithOwnFilter)) {
      Scope scope = base.scope();
      base =
          base.and(
              g.dice.several(1, g.wantsOrnament(40) ? 2 : 1, () -> g.predicates.predicate(scope)));
    }
    return base.shuffled(g.dice);
  }

  Source joined(int items, Scope outer) {
    Source source = item(outer, null);
    for (int i = 1; i < items; i++) {
      boolean lateral = g.has(Feature.LATERAL) && g.profile != Profile.INFER && g.wantsSubquery(40);
      source = lateral ? withLateral(source) : join(source, item(outer, source), i == 1);
    }
    if (g.constructs.hasTableFunctions() && g.dice.percent(12)) {
      return g.constructs.withTableFunction(source);
    }
    Scope scope = source.scope();
    return new Source(
        source.from(),
        source.conjuncts(),
        new Scope(scope.columns(), outer, null, items == 1),
        source.uniqueKey());
  }

  Source withLateral(Source left) {
    Source right = derived(g.blocks.table(left.scope()), left.scope().outer());
    Scope both =
        Scope.of(concat(left.scope().columns(), right.scope().columns()), left.scope().outer());
    Sql condition = g.dice.percent(60) ? new Sql.Text("TRUE") : g.predicates.simple(both);
    Sql from =
        g.dice.percent(40)
            ? sql("{} CROSS JOIN LATERAL {}", left.from(), right.from())
            : sql(
                "{} {} LATERAL {} ON {}",
                left.from(),
                g.dice.pick("LEFT JOIN", "LEFT JOIN", "JOIN"),
                right.from(),
                condition);
    return new Source(from.or(left.from()), left.conjuncts(), both, List.of());
  }

  Source stored(Table table, Scope outer) {
    String alias = g.newAlias();
    List<Column> columns =
        table.fields().stream().map(f -> new Column(alias, f.name(), f.type(), table)).toList();
    Sql plain = sql("{} {}", table.name(), alias);
    Sql from =
        g.freshDice.percent(3)
            ? sql("(SELECT * FROM {}) {}", table.name(), alias).or(plain)
            : plain;
    return new Source(
        from,
        List.of(),
        Scope.of(columns, outer),
        table.hasUniqueId() ? columns.subList(0, 1) : List.of());
  }

  Source derived(Blocks.Relation relation, Scope outer) {
    String alias = g.newAlias();
    List<Column> columns = new ArrayList<>();
    for (Field field : relation.fields()) {
      columns.add(new Column(alias, field.name(), field.type(), null));
    }
    Sql from = sql("({}) {}", relation.sql(), alias).or(sql("t1 {}", alias));
    return new Source(from, List.of(), Scope.of(columns, outer), List.of());
  }

  private Source item(Scope outer, Source left) {
    if (g.constructs.areWanted() && g.database == Database.POSTGRES && g.wantsDerivedTable(15)) {
      return derived(g.constructs.table(g.dice.percent(50) ? outer : null), outer);
    }
    if (g.wantsDerivedTable(g.favoursDerivedTables() ? (left == null ? 50 : 70) : 12)) {
      boolean correlated = g.dice.percent(50) && g.has(Feature.CORRELATED_DERIVED_TABLE);
      return derived(g.blocks.table(correlated ? outer : null), outer);
    }
    List<Table> outerTables =
        outer == null
            ? List.of()
            : outer.columns().stream().map(Column::table).filter(Objects::nonNull).toList();
    if (!outerTables.isEmpty() && g.dice.percent(15)) {
      return stored(g.dice.pick(outerTables), outer);
    }
    return stored(someTable(outer == null), outer);
  }

  /** The fourth table is often empty, and those after it are views and CTEs. */
  private Table someTable(boolean seldomEmpty) {
    List<Table> ctes = g.tables.subList(4, g.tables.size());
    return g.dice.choose(
        option(90, () -> g.dice.pick(g.tables.subList(0, 3))),
        option(seldomEmpty ? 4 : 10, () -> g.tables.get(3)),
        option(!ctes.isEmpty(), 120, () -> g.dice.pick(ctes)));
  }

  private Source join(Source left, Source right, boolean isFirst) {
    List<Column> leftColumns = left.scope().columns();
    List<Column> rightColumns = right.scope().columns();
    List<Column> columns = new ArrayList<>(concat(leftColumns, rightColumns));
    List<Sql> conditions = new ArrayList<>();
    for (int i = g.dice.percent(15) ? 2 : 1; i > 0; i--) {
      Pair pair = g.correlations.pair(rightColumns, leftColumns);
      if (pair != null) {
        conditions.add(equality(pair));
        // Filters on the keys are the ones that can cross the join.
        for (int weight = g.favoursDerivedTables() ? 4 : 0; weight > 0; weight--) {
          columns.addAll(List.of(pair.near(), pair.far()));
        }
      }
    }
    Scope both = Scope.of(columns, left.scope().outer());
    String kind = joinKind();
    if (conditions.isEmpty() || g.dice.percent(20)) {
      conditions.add(extraCondition(g.withinAggregateOrJoin(both), kind));
    }
    Sql on = Sql.anyOf(" AND ", conditions);
    List<Column> key =
        left.uniqueKey().isEmpty() || right.uniqueKey().isEmpty()
            ? List.of()
            : concat(left.uniqueKey(), right.uniqueKey());
    boolean inner = kind.equals("JOIN");
    if (inner && g.dice.percent(15)) {
      Sql from = sql("{} CROSS JOIN {}", left.from(), right.from()).or(left.from(), right.from());
      return new Source(from, concat(left.conjuncts(), conditions), both, key);
    }
    boolean using =
        g.dice.percent(4) && isFirst && hasInt(leftColumns, "a") && hasInt(rightColumns, "a");
    boolean swapped = inner && isFirst && g.freshDice.percent(20);
    Sql from =
        sql(
            "{} {} {} {}",
            (swapped ? right : left).from(),
            kind,
            (swapped ? left : right).from(),
            using ? "USING (a)" : sql("ON {}", on));
    return new Source(from.or(left.from(), right.from()), left.conjuncts(), both, key);
  }

  private Sql equality(Pair pair) {
    Sql near = pair.near().sql();
    Sql far = pair.far().sql();
    return g.dice.choose(
        option(47, () -> sql("{} = {}", near, far)),
        option(45, () -> sql("{} = {}", far, near)),
        option(3, () -> g.predicates.nullSafe(near, far)),
        option(5, () -> sql("{} {} {}", near, g.predicates.operator(), far)));
  }

  private Sql extraCondition(Scope all, String kind) {
    boolean closed = kind.startsWith("FULL") && !g.has(Feature.CORRELATED_FULL_JOIN);
    Scope both = closed ? Scope.of(all.columns(), null) : all;
    if (!both.outerColumns().isEmpty() && g.dice.percent(50)) {
      return g.correlations.compare(both, g.predicates.operator());
    }
    return !kind.startsWith("FULL") && g.wantsSubquery(50)
        ? g.subqueries.condition(both)
        : g.predicates.predicate(both);
  }

  private String joinKind() {
    String kind =
        g.dice.choose(
            option(60, () -> "JOIN"),
            option(28, () -> "LEFT JOIN"),
            option(7, () -> "RIGHT JOIN"),
            option(g.has(Feature.FULL_JOIN), 5, () -> "FULL JOIN"));
    // Now and then a member of a family only looks like the others.
    return g.freshDice.percent(3) && kind.equals("LEFT JOIN") ? "RIGHT JOIN" : kind;
  }

  private static boolean hasInt(List<Column> columns, String name) {
    return columns.stream().anyMatch(c -> c.name().equals(name) && c.type() == Type.INT);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}

package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Scope.Column;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Subqueries as values and as conditions. */
final class Subqueries {
  private final Generation g;

  /** The seeds of the families that subqueries may belong to. */
  private final List<Long> families = new ArrayList<>();

  private boolean withinMember;

  Subqueries(Generation generation) {
    this.g = generation;
  }

  Sql scalar(Type type, Scope place) {
    Scope scope = g.aroundSubquery(place);
    if (g.constructs.areWanted()
        && g.database == Database.POSTGRES
        && type == Type.INT
        && g.dice.percent(20)) {
      return g.constructs.firstCollected(scope).or(g.values.literal(type));
    }
    List<Field> fields = Blocks.fields(List.of(type));
    Sql query = joinsFamily() ? scalarMember(fields, scope) : loneScalar(fields, scope);
    return sql("({})", query).or(g.values.literal(type));
  }

  /** A condition with a subquery in it. */
  Sql condition(Scope place) {
    Scope scope = g.aroundSubquery(place);
    boolean bare = g.dice.percent(72);
    boolean mayQuantify = scope.groupedRows() == null || g.has(Feature.IN_ABOVE_GROUPS);
    Sql condition =
        g.dice
            .choose(
                option(g.profile == Profile.COMBINE ? 80 : 30, () -> comparison(scope)),
                option(26, () -> exists(scope)),
                option(mayQuantify, 22, () -> quantified(scope, g.predicates.maybeNot() + "IN")),
                option(
                    mayQuantify && g.has(Feature.ANY_AND_ALL),
                    14,
                    () ->
                        quantified(
                            scope,
                            g.predicates.operator()
                                + g.dice.pick(" ANY", " ALL", " ALL", " SOME"))),
                option(mayQuantify, 5, () -> rowIn(scope)))
            .or(new Sql.Text("1 = 1"));
    return bare ? condition : g.predicates.around(condition, scope);
  }

  /** The source of a member of some family; mostly of the first, so that members meet. */
  Source member(Scope scope) {
    return member(someFamily(), scope, 55);
  }

  private Source member(long family, Scope scope, int percentWithOwnFilter) {
    // A member within a member of the same family would repeat without end.
    boolean before = withinMember;
    withinMember = true;
    Source source = g.sources.member(family, scope, percentWithOwnFilter);
    withinMember = before;
    return source;
  }

  private long someFamily() {
    while (families.size() < 2) {
      families.add(g.dice.seed());
    }
    return families.get(g.dice.percent(85) ? 0 : 1);
  }

  private boolean joinsFamily() {
    int percent =
        switch (g.profile) {
          case COMBINE -> 92;
          case MIXED -> 50;
          case SENDERS -> 20;
          case APPLICATION, UNNEST, INFER -> 0;
        };
    return g.dice.percent(percent) && !withinMember;
  }

  private Sql scalarMember(List<Field> fields, Scope scope) {
    long family = someFamily();
    boolean latestRow = new Dice(family + 1).percent(15) && fields.get(0).type().isExact();
    if (!latestRow) {
      return g.blocks.oneRow(member(family, scope, 55), fields);
    }
    Source source = member(family, scope, 10);
    if (!g.mayLimit(source)) {
      return g.blocks.oneRow(source, fields);
    }
    Sql order = g.replay(family + 2, () -> g.blocks.totalOrder(source, 1));
    return sql("{}{} LIMIT 1", g.blocks.plain("", source, fields), order);
  }

  private Sql loneScalar(List<Field> fields, Scope scope) {
    boolean exact = fields.get(0).type().isExact();
    boolean correlated = !scope.ofType(Type.INT).isEmpty();
    boolean mayFail = exact && g.takesRisks && g.has(Feature.TOO_MANY_ROWS_ERROR);
    return g.dice.choose(
        option(62, () -> g.blocks.oneRow(source(scope), fields)),
        option(exact, 16, () -> firstRow(source(scope), fields)),
        option(correlated, 9, () -> lookup(scope, fields)),
        option(correlated, 5, () -> oneGroup(scope, fields)),
        option(mayFail, 25, () -> anyRows(source(scope), fields.get(0).type())));
  }

  private Sql anyRows(Source source, Type type) {
    boolean distinct = g.dice.percent(33);
    Sql value = g.values.value(type, source.scope());
    // Reading a column of its own keeps each aggregate in the subquery.
    Sql own =
        sql(
            "CASE WHEN {} IS NULL OR 1 = 1 THEN {} END",
            source.scope().ofType(Type.INT).get(0).sql(),
            value);
    Sql rows =
        distinct
            ? sql("COUNT(DISTINCT {}) + CASE WHEN COUNT({}) < COUNT(*) THEN 1 ELSE 0 END", own, own)
            : sql("COUNT(*)");
    return new Sql.Fallible(
        sql("SELECT {}{}{}", distinct ? "DISTINCT " : "", value, source.clauses()),
        Stream.of(sql("NULL"), type == Type.INT ? sql("77") : g.values.literal(type))
            .map(
                other ->
                    sql(
                        "SELECT CASE WHEN {} > 1 THEN {} ELSE MIN({}) END{}",
                        rows,
                        other,
                        own,
                        source.clauses()))
            .toList());
  }

  private Sql firstRow(Source source, List<Field> fields) {
    if (!g.mayLimit(source)) {
      return g.blocks.oneRow(source, fields);
    }
    return sql(
        "{}{}{}",
        g.blocks.plain("", source, fields),
        g.blocks.totalOrder(source, 1),
        g.blocks.limit(1));
  }

  /** At most one row, though the schema need not say so. */
  private Sql lookup(Scope scope, List<Field> fields) {
    Table table = g.dice.pick(g.tables.stream().filter(Table::hasUniqueId).toList());
    Source source = g.sources.stored(table, scope);
    Sql key = g.dice.pick(scope.ofType(Type.INT)).fromOutside();
    return sql(
        "{} WHERE {} = {}{}",
        g.blocks.plain("", source, fields),
        source.uniqueKey().get(0).sql(),
        key,
        maybeAnd(source.scope()));
  }

  /** Grouped by the column that the correlation fixes, so that an empty input gives no row. */
  private Sql oneGroup(Scope scope, List<Field> fields) {
    Source source = g.sources.stored(g.dice.pick(g.tables), scope);
    Column key = g.dice.pick(source.scope().ofType(Type.INT));
    return sql(
        "SELECT {}{} WHERE {} = {}{} GROUP BY {}{}",
        g.aggregates.aggregate(fields.get(0).type(), source.scope()),
        source.clauses(),
        key.sql(),
        g.dice.pick(scope.ofType(Type.INT)).fromOutside(),
        maybeAnd(source.scope()),
        key.sql(),
        g.blocks.having(source.scope().groupedBy(List.of(key)), 20));
  }

  private Sql maybeAnd(Scope scope) {
    return g.dice.percent(30)
        ? sql(" AND {}", g.predicates.predicate(scope)).optional()
        : Sql.EMPTY;
  }

  private Sql comparison(Scope scope) {
    if (g.dice.percent(12)) {
      String test = g.dice.pick("> 0", "> 0", "= 0", ">= 1", "<> 0", "< 1", "> 1");
      return sql("(SELECT COUNT(*){}) {}", source(scope).clauses(), test);
    }
    Type type = operandType(scope);
    boolean average = (type == Type.INT || type == Type.DECIMAL) && g.dice.percent(20);
    Sql subquery = scalar(average ? Type.NUMBER : type, scope);
    Sql other = g.dice.percent(35) ? g.values.constant(type) : g.values.value(type, scope);
    return g.dice.choose(
        option(10, () -> sql("{} {} {}", other, g.predicates.operator(), subquery)),
        option(6, () -> sql("{} {} {}", subquery, g.predicates.operator(), other)),
        option(1, () -> sql("{} IS {}NULL", subquery, g.predicates.maybeNot())));
  }

  private Sql exists(Scope scope) {
    Source source = source(scope);
    Sql query =
        g.dice.percent(60)
            ? sql("SELECT {}{}", g.dice.pick("1", "1", "*", "NULL"), source.clauses())
            : g.blocks.rows(source, Blocks.fields(List.of(Type.INT)), false);
    return sql("{}EXISTS ({})", g.predicates.maybeNot(), query);
  }

  private Sql quantified(Scope scope, String operator) {
    Type type = operandType(scope);
    Sql left = g.dice.percent(8) ? g.values.constant(type) : g.values.value(type, scope);
    Source source = source(scope);
    Type member = g.values.comparableWith(type, source.scope().columns());
    if (member == Type.DIGITS && !g.has(Feature.NUMBER_IN_TEXTS)) {
      member = type;
    }
    return sql("{} {} ({})", left, operator, members(source, List.of(member)));
  }

  private Sql rowIn(Scope scope) {
    Type second = operandType(scope);
    return sql(
        "({}, {}) {}IN ({})",
        g.values.leaf(Type.INT, scope),
        g.values.leaf(second, scope),
        g.predicates.maybeNot(),
        members(source(scope), List.of(Type.INT, second)));
  }

  private Sql members(Source source, List<Type> types) {
    return g.blocks.rows(source, Blocks.fields(types), true);
  }

  private Type operandType(Scope scope) {
    Type type = g.values.someType(scope);
    return type == Type.TRUTH ? Type.INT : type;
  }

  private Source source(Scope scope) {
    return joinsFamily() ? member(scope) : g.sources.filtered(g.dice.percent(92) ? scope : null);
  }
}

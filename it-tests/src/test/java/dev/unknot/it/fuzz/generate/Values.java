package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Scope.Column;
import java.util.List;

/** Expressions of a given type. */
final class Values {
  private final Generation g;

  Values(Generation generation) {
    this.g = generation;
  }

  /** Mostly INT; otherwise the type of some column in reach. */
  Type someType(Scope scope) {
    List<Column> columns = (scope.groupedRows() == null ? scope : scope.groupedRows()).columns();
    return columns.isEmpty() || g.dice.percent(25) ? Type.INT : g.dice.pick(columns).type();
  }

  /** Mostly the same type; otherwise one that can be compared with it. */
  Type comparableWith(Type type, List<Column> available) {
    List<Type> relatives =
        type.relatives(g.database).stream()
            .filter(other -> available.stream().anyMatch(column -> column.type() == other))
            .toList();
    boolean lacksType = available.stream().noneMatch(column -> column.type() == type);
    return !relatives.isEmpty() && (lacksType || g.dice.percent(type == Type.INT ? 8 : 30))
        ? g.dice.pick(relatives)
        : type;
  }

  Sql value(Type type, Scope scope) {
    if (type != Type.TRUTH && g.wantsSubquery(10)) {
      return g.subqueries.scalar(type, scope);
    }
    Sql leaf = leaf(type, scope);
    return g.wantsOrnament(g.takesRisks ? 45 : 22) ? around(leaf, type, scope) : leaf;
  }

  /** An expression that has the given one in it, of the same type. */
  Sql around(Sql inner, Type type, Scope scope) {
    Sql around = anyAround(inner, type, scope);
    boolean skips =
        !g.has(Feature.DISTINCT_IN_A_BRANCH)
            && around.toQuery().sql().matches("(CASE|COALESCE).*(COUNT|SUM)\\(DISTINCT .*");
    return skips ? inner : around;
  }

  private Sql anyAround(Sql inner, Type type, Scope scope) {
    boolean additive = type == Type.INT || type == Type.DECIMAL || type == Type.NUMBER;
    return g.dice
        .choose(
            option(additive, 30, () -> sum(inner, type, scope)),
            option(additive, 6, () -> sql("({} * {})", inner, g.dice.pick("2", "3", "-1"))),
            option(additive, 3, () -> sql("ABS({})", inner)),
            option(type == Type.INT, 5, () -> sql("({} % {})", inner, g.dice.pick("2", "3"))),
            option(type == Type.INT, 4, () -> sql("({} + {})", inner, constant(type))),
            option(type == Type.INT && g.takesRisks, 45, () -> failing(inner, scope)),
            option(
                type == Type.NUMBER && g.takesRisks,
                40,
                () -> sql("({} / {})", inner, leaf(Type.INT, scope))),
            option(type == Type.TEXT, 10, () -> sql("SUBSTR({}, 1, 1)", inner)),
            option(
                g.constructs.areWanted() && type == Type.DATE,
                90,
                () -> g.constructs.shifted(inner)),
            option(
                g.constructs.areWanted() && type == Type.INT,
                12,
                () -> g.constructs.roundabout(inner)),
            option(16, () -> sql("COALESCE({}, {})", inner, alternative(type, scope))),
            option(6, () -> sql("NULLIF({}, {})", inner, literal(type))),
            option(14, () -> conditional(inner, type, scope)))
        .or(inner);
  }

  /** A column, an aggregate or a literal. */
  Sql leaf(Type type, Scope scope) {
    List<Column> local = scope.ofType(type);
    if (scope.groupedRows() != null && (local.isEmpty() || g.dice.percent(60))) {
      return g.aggregates.aggregate(type, scope.groupedRows()).or(literal(type));
    }
    List<Column> outer = scope.outerColumns().stream().filter(c -> c.type() == type).toList();
    if (!outer.isEmpty() && g.dice.percent(local.isEmpty() ? 50 : 6)) {
      return g.dice.pick(outer).fromOutside().or(literal(type));
    }
    if (type == Type.INT && g.wantsOrnament(10)) {
      List<Column> texts = scope.matching(column -> column.type().isText());
      if (!texts.isEmpty()) {
        return spellingOf(g.dice.pick(texts).sql());
      }
    }
    if (type == Type.INT && g.wantsOrnament(12) && !scope.ofType(Type.RARE).isEmpty()) {
      return lengthOf(g.dice.pick(scope.ofType(Type.RARE)).sql());
    }
    if (type == Type.TRUTH && (local.isEmpty() || g.dice.percent(40))) {
      return sql("({})", g.predicates.simple(scope));
    }
    return local.isEmpty() ? literal(type) : column(g.dice.pick(local), scope).or(literal(type));
  }

  Sql column(Column column, Scope scope) {
    return g.dice.percent(12) && scope.allowsBareNames() && scope.isUnique(column)
        ? new Sql.Text(column.name())
        : column.sql();
  }

  /** A number that tells apart texts which a collation takes as equal. */
  Sql spellingOf(Sql text) {
    String firstCharacter = g.database == Database.SQLITE ? "UNICODE" : "ASCII";
    return g.dice.percent(50) ? sql("LENGTH({})", text) : sql("({}({}) % 3)", firstCharacter, text);
  }

  /** A literal or a marker, for a place where the database can tell a marker's type. */
  Sql constant(Type type) {
    Sql literal = literal(type);
    return g.dice.percent(60) && g.hasMarkers && type != Type.TRUTH && type != Type.RARE
        ? new Sql.Marker(
                type.parameter(g.freshDice, g.database), type.parameter(g.freshDice, g.database))
            .or(literal)
        : literal;
  }

  Sql literal(Type type) {
    return new Sql.Text(
        type == Type.RARE ? g.dice.pick(g.rarity.literals()) : type.literal(g.dice, g.database));
  }

  /** A number that shows how a value of any type is spelt. */
  private Sql lengthOf(Sql value) {
    String text = g.database.isMySqlFamily() ? "CHAR" : "VARCHAR(99)";
    return sql("LENGTH(CAST({} AS {}))", value, text);
  }

  private Sql sum(Sql inner, Type type, Scope scope) {
    Sql other = alternative(type, scope);
    return sql("({} {} {})", inner, g.dice.pick("+", "+", "-"), other);
  }

  private Sql alternative(Type type, Scope scope) {
    return g.dice.percent(50) ? literal(type) : value(type, scope);
  }

  private Sql conditional(Sql inner, Type type, Scope scope) {
    Sql condition = g.predicates.predicate(scope);
    Sql other = alternative(type, scope);
    return g.dice.choose(
        option(2, () -> sql("CASE WHEN {} THEN {} ELSE {} END", condition, inner, other)),
        option(1, () -> sql("CASE WHEN {} THEN {} ELSE {} END", condition, other, inner)),
        option(1, () -> sql("CASE WHEN {} THEN {} END", condition, inner)));
  }

  /** An integer expression that fails on some rows, on the databases that raise such errors. */
  private Sql failing(Sql inner, Scope scope) {
    List<Column> texts = scope.matching(c -> c.type() == Type.TEXT || c.type() == Type.DIGITS);
    String integer = g.database.isMySqlFamily() ? "SIGNED" : "INTEGER";
    return g.dice.choose(
        option(3, () -> sql("({} % {})", inner, leaf(Type.INT, scope))),
        option(3, () -> sql("CAST(60 / {} AS {})", inner, integer)),
        option(
            !texts.isEmpty(),
            3,
            () -> sql("({} + CAST({} AS {}))", inner, g.dice.pick(texts).sql(), integer)),
        option(1, () -> sql("({} * 1000000000)", inner)));
  }
}

package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.fuzz.generate.Scope.Column;
import java.util.ArrayList;
import java.util.List;

/** Conditions that tie the rows of a subquery to those of the queries around it. */
final class Correlations {
  private final Generation g;

  /** Two columns that can be compared. */
  record Pair(Column near, Column far) {}

  Correlations(Generation generation) {
    this.g = generation;
  }

  /** Conjuncts; none if there is no outer column. */
  List<Sql> conjuncts(Scope scope) {
    if (scope.outerColumns().isEmpty()) {
      return List.of();
    }
    List<Pair> same = sameColumns(scope);
    if (!same.isEmpty() && g.dice.percent(50)) {
      return overOwnRows(same);
    }
    return g.dice.choose(
        option(50, () -> List.of(compare(scope, "="))),
        option(8, () -> List.of(compare(scope, "="), compare(scope, "="))),
        option(10, () -> List.of(compare(scope, "="), compare(scope, inequality()))),
        option(12, () -> List.of(compare(scope, inequality()))),
        option(
            6, () -> List.of(either(compare(scope, "="), compare(scope, g.predicates.operator())))),
        option(5, () -> List.of(g.predicates.around(compare(scope, "="), scope))),
        option(4, () -> List.of(nullSafe(scope))),
        option(5, () -> List.of(compare(scope, "="), outerOnly(scope))),
        option(1, () -> List.of(outerOnly(scope))));
  }

  /** Null if no types match, which can only be when one side has no INT column. */
  Pair pair(List<Column> near, List<Column> far) {
    for (int attempt = 0; attempt < 10 && !far.isEmpty(); attempt++) {
      Column other = g.dice.pick(far);
      Type type = g.values.comparableWith(other.type(), near);
      List<Column> matches = near.stream().filter(column -> column.type() == type).toList();
      if (!matches.isEmpty()) {
        return new Pair(g.dice.pick(matches), other);
      }
    }
    return null;
  }

  Sql compare(Scope scope, String operator) {
    Pair pair = pair(scope.columns(), scope.outerColumns());
    if (pair == null) {
      return outerOnly(scope);
    }
    Sql near = sometimesComputed(g.values.column(pair.near(), scope), pair.near().type(), scope);
    Sql far =
        sometimesComputed(
            pair.far().fromOutside(), pair.far().type(), Scope.of(List.of(), scope.outer()));
    if (pair.far().type().isText() && g.dice.percent(20)) {
      near = g.dice.pick(scope.ofType(Type.INT)).sql();
      far = g.values.spellingOf(pair.far().fromOutside());
    }
    return g.dice.percent(75)
        ? sql("{} {} {}", near, operator, far)
        : sql("{} {} {}", far, operator, near);
  }

  /** The shapes that a window can answer: a group's figure, a running total, a rank. */
  private List<Sql> overOwnRows(List<Pair> same) {
    List<Sql> conjuncts = new ArrayList<>();
    for (String operator :
        g.dice.pick("=", "=", "=", "= =", "= <=", "= <", "= >", "<=", ">").split(" ")) {
      Pair pair = g.dice.pick(same);
      conjuncts.add(sql("{} {} {}", pair.near().sql(), operator, pair.far().fromOutside()));
    }
    return conjuncts;
  }

  private static List<Pair> sameColumns(Scope scope) {
    List<Pair> pairs = new ArrayList<>();
    for (Column far : scope.outer().columns()) {
      scope
          .matching(
              c -> c.table() != null && c.table() == far.table() && c.name().equals(far.name()))
          .forEach(near -> pairs.add(new Pair(near, far)));
    }
    return pairs;
  }

  private Sql sometimesComputed(Sql column, Type type, Scope scope) {
    return g.dice.percent(g.takesRisks ? 20 : 8) ? g.values.around(column, type, scope) : column;
  }

  private Sql nullSafe(Scope scope) {
    Pair pair = pair(scope.columns(), scope.outerColumns());
    return pair == null
        ? outerOnly(scope)
        : g.predicates.nullSafe(pair.near().sql(), pair.far().fromOutside());
  }

  private Sql outerOnly(Scope scope) {
    Column column = g.dice.pick(scope.outerColumns());
    return g.dice.percent(25)
        ? sql("{} IS {}NULL", column.fromOutside(), g.predicates.maybeNot())
        : sql(
            "{} {} {}",
            column.fromOutside(),
            g.predicates.operator(),
            g.values.constant(column.type()));
  }

  private String inequality() {
    return g.dice.pick("<", "<=", ">", ">=", "<>");
  }

  private static Sql either(Sql one, Sql other) {
    return sql("({})", Sql.anyOf(" OR ", List.of(one, other)));
  }
}

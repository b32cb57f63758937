package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import java.util.List;

/** Conditions. Most hold for over half of the rows, so that results are seldom empty. */
final class Predicates {
  private final Generation g;

  Predicates(Generation generation) {
    this.g = generation;
  }

  Sql predicate(Scope scope) {
    if (g.wantsSubquery(25)) {
      return g.subqueries.condition(scope);
    }
    Sql simple = simple(scope);
    return g.wantsOrnament(28) ? around(simple, scope) : simple;
  }

  /** A condition that has the given one in it. It binds at least as tightly as AND. */
  Sql around(Sql inner, Scope scope) {
    return g.dice
        .choose(
            option(25, () -> sql("({})", Sql.anyOf(" OR ", List.of(inner, predicate(scope))))),
            option(20, () -> sql("({})", Sql.anyOf(" OR ", List.of(predicate(scope), inner)))),
            option(8, () -> sql("({} OR {})", both(inner, scope), both(predicate(scope), scope))),
            option(15, () -> sql("NOT ({})", inner)),
            option(8, () -> sql("NOT ({})", both(inner, scope))),
            option(
                12,
                () ->
                    sql(
                        "(({}) IS {})",
                        inner,
                        g.dice.pick("NULL", "NOT NULL", "TRUE", "NOT TRUE", "NOT FALSE"))),
            option(
                6,
                () -> sql("CASE WHEN {} THEN {} ELSE {} END", simple(scope), inner, simple(scope))),
            option(3, () -> sql("COALESCE({}, {})", inner, g.dice.pick("TRUE", "FALSE"))))
        .or(inner);
  }

  /** A comparison, or the like, of values. */
  Sql simple(Scope scope) {
    Type type = g.values.someType(scope);
    if (type == Type.TRUTH) {
      return scope.ofType(type).isEmpty()
          ? g.values.literal(type)
          : sql(
              g.dice.pick("{}", "NOT {}", "{} = TRUE", "{} IS NOT TRUE"),
              g.dice.pick(scope.ofType(type)).sql());
    }
    Sql left = g.values.value(type, scope);
    boolean likes = type.isText() && (type != Type.FOLDED || g.has(Feature.LIKE_ON_FOLDED));
    return g.dice.choose(
        option(40, () -> sql("{} {} {}", left, operator(), g.values.constant(type))),
        option(4, () -> sql("{} {} {}", g.values.constant(type), operator(), left)),
        option(16, () -> sql("{} {} {}", left, operator(), counterpart(type, scope))),
        option(3, () -> nullSafe(left, counterpart(type, scope))),
        option(9, () -> sql("{} IS {}", left, g.dice.pick("NULL", "NOT NULL", "NOT NULL"))),
        option(8, () -> between(left, type)),
        option(5, () -> settled(left)),
        option(
            g.constructs.areWanted() && type.isText() && g.database != Database.H2,
            20,
            () -> g.constructs.collated(left, g.values.leaf(type, scope))),
        option(12, () -> inList(left, type)),
        option(
            likes,
            25,
            () ->
                sql("{} {}LIKE '{}'", left, maybeNot(), g.dice.pick("a%", "%b", "_", "A%", "0%"))));
  }

  String operator() {
    return g.dice.pick("=", "<>", "<>", "<", "<=", "<=", ">", ">=", ">=");
  }

  String maybeNot() {
    return g.dice.percent(35) ? "NOT " : "";
  }

  Sql nullSafe(Sql left, Sql right) {
    String operator = g.database.isMySqlFamily() ? "<=>" : "IS NOT DISTINCT FROM";
    boolean shortForm = g.dice.percent(50) && g.database == Database.SQLITE;
    return sql("({} {} {})", left, shortForm ? "IS" : operator, right);
  }

  /** One that no row decides, as query builders write for an empty list or an unused filter. */
  private Sql settled(Sql left) {
    return g.dice.choose(
        option(5, () -> new Sql.Text(g.dice.pick("1 = 0", "1 = 1"))),
        option(3, () -> sql("{} {} 2", g.values.constant(Type.INT), operator())),
        option(2, () -> sql("{} {} NULL", left, operator())));
  }

  private Sql both(Sql one, Scope scope) {
    return Sql.anyOf(" AND ", List.of(one, predicate(scope)));
  }

  private Sql counterpart(Type type, Scope scope) {
    return g.values.value(g.values.comparableWith(type, scope.columns()), scope);
  }

  private Sql between(Sql left, Type type) {
    Object high = type == Type.INT ? g.dice.between(2, 6) : g.values.constant(type);
    return sql("{} {}BETWEEN {} AND {}", left, maybeNot(), g.values.constant(type), high);
  }

  private Sql inList(Sql left, Type type) {
    List<Sql> members = g.dice.several(2, 4, () -> g.values.constant(type));
    if (g.dice.percent(8)) {
      members.add(new Sql.Text("NULL"));
    }
    return sql("{} {}IN ({})", left, maybeNot(), Sql.anyOf(", ", members));
  }
}
